"""`ladder grade`."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.settings import chosen_settings, settings_options
from grader.reports.console import tell, tell_some, warn
from grader.text import count, one_line

if TYPE_CHECKING:
    from grader.assignment.folder import Folder
    from grader.assignment.grading import Graded
    from grader.grading.plan import Plan
    from grader.grading.pool import Pool
    from grader.grading.run import Finished
    from grader.grading.settings import Settings

EXISTING = click.Path(exists=True, path_type=Path)


@click.command()
@click.argument("paths", metavar="[SUBMISSION]...", nargs=-1, type=EXISTING)
@click.option(
    "--class",
    "whole_class",
    type=EXISTING,
    help="A folder or zip with an entry a student, or an LMS download.",
)
@click.option(
    "--out",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    default="results",
    show_default=True,
    help="Where the results go.",
)
@settings_options
@click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="N",
    help="Submissions at a time. The default is one a core.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this private Dask cluster.")
@click.option("--require-isolation", is_flag=True, expose_value=False, help="Always so.")
def grade(
    paths: tuple[Path, ...],
    whole_class: Path | None,
    out: Path,
    steps: str | None,
    seed: str | None,
    config: Path | None,
    course_folder: Path | None,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Grade submissions, with the hidden checks too.

    Each SUBMISSION is a .py, .ipynb, folder or zip. Run it again, and only what is new or changed
    is graded. With no submissions and no --class, it applies adjustments.csv and any new settings
    to what the folder has. In a class's folder, a SUBMISSION is a student's work as you have mended
    it, named by their id.
    """
    from grader.assignment.folder import Folder
    from grader.assignment.grading import grade_into
    from grader.assignment.mends import take_paths
    from grader.grading.pool import usable_cores
    from grader.submission.handins import individuals, open_class

    folder = Folder(out)
    if paths and whole_class or not (paths or whole_class or folder.has_results):
        raise click.UsageError("Give either some submissions or --class.")
    with ExitStack() as stack:
        stack.enter_context(folder.locked())
        stack.callback(_say_notices, folder)
        folder.mend_results(has_download=bool(paths or whole_class))
        if not (paths or whole_class or folder.results):
            raise click.UsageError("Give either some submissions or --class.")
        if paths and folder.memory.is_class and folder.results:
            take_paths(folder, paths)
            paths = ()
        folder.memory.is_class &= not paths
        # A first run that was stopped has left its settings, and no results.
        goes_on = folder.memory.is_class or not (paths or whole_class) or not folder.results
        settings = chosen_settings(course_folder, config, steps, seed, folder, goes_on)
        handins = individuals(settings.course, paths)
        if whole_class:
            handins = stack.enter_context(open_class(settings.course, whole_class, out))
        size = min(jobs or usable_cores(), len(handins or folder.results))
        opener = partial(_open_pool, scheduler=scheduler, jobs=jobs, size=size)
        graded = grade_into(
            folder,
            settings,
            handins,
            bool(whole_class),
            opener,
            None if scheduler else size,
            _with_progress,
        )
    _report(graded, settings, out)


def _say_notices(folder: "Folder") -> None:
    from grader.assignment.adjustments import stray_copies

    for notice in [*folder.notices, *stray_copies(folder.root)]:
        warn(one_line(notice))


def _open_pool(plan: "Plan", scheduler: str | None, jobs: int | None, size: int) -> "Pool":
    if scheduler:
        from grader.grading.cluster import ClusterPool

        return ClusterPool(plan, scheduler, jobs)
    from grader.grading.pool import LocalPool

    return LocalPool(plan, size)


def _with_progress(finished: Iterator["Finished"], size: int) -> Iterator["Finished"]:
    quiet = not sys.stderr.isatty()
    with click.progressbar(
        finished, size, "Grading", hidden=quiet, show_pos=True, file=sys.stderr
    ) as bar:
        yield from bar


def _report(graded: "Graded", settings: "Settings", out: Path) -> None:
    from grader.assignment.lateness import unknown_lateness
    from grader.grading.rehearsal import unassigned
    from grader.reports.review import doubts_about, warnings_about
    from grader.reports.table import print_marks

    results, plan = graded.results, settings.plan("")
    print_marks(results, settings.course.select(plan.steps))
    tell_some(graded.changes, "The report lists the rest.")
    tell(
        f"{count(len(results), 'submission')}: {graded.reused} unchanged since an earlier run, "
        f"{sum(bool(doubts_about(r)) for r in results)} for a human to look at. "
        f"See {out / 'report.html'}."
    )
    if graded.replaced:
        backups = out / "backups"
        tell(f"The results have changed, so export them again. The old ones are in {backups}.")
    warnings = [*warnings_about(results), unknown_lateness(results, settings), *unassigned(plan)]
    for warning in filter(None, warnings):
        warn(one_line(warning))
    if any(result.score is None for result in results):
        warn(
            "The grader failed on some submissions, which have no mark. If a check of your own "
            "broke, mend it. Then run this again."
        )
        sys.exit(3)
