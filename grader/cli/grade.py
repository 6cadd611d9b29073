"""`ladder grade`."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.options import chosen_settings, settings_options
from grader.display.console import tell, tell_some, warn
from grader.text import count, one_line

if TYPE_CHECKING:
    from grader.checking.plan import Plan
    from grader.checking.worker import Pool
    from grader.classroom.folder import Folder
    from grader.classroom.grading import Graded
    from grader.classroom.run import Finished
    from grader.classroom.settings import Settings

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
@click.option(
    "--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster: tls://, or on this machine."
)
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
    to what the folder has. A SUBMISSION that is named by the id of a student of the class is their
    work as you have mended it.
    """
    from grader.checking.worker import usable_cores
    from grader.classroom.downloads.students import open_class
    from grader.classroom.folder import Folder
    from grader.classroom.grading import begun, grade_into
    from grader.classroom.mends import take_paths

    folder = Folder(out)
    if paths and whole_class or not (paths or whole_class or folder.has_results):
        raise click.UsageError("Give either some submissions or --class.")
    with ExitStack() as stack:
        stack.enter_context(folder.locked())
        stack.callback(_say_notices, folder)
        folder.mend_results(has_download=bool(paths or whole_class))
        settings = begun(folder, chosen_settings(course_folder, config, steps, seed, folder))
        take_paths(folder, settings.plan(""), paths)
        if whole_class:
            known = folder.stored_members
            with open_class(settings.course, whole_class, out, known) as students:
                if not folder.record.add(whole_class.name, students):
                    warn("This download has been graded before. What has come since still counts.")
        if not folder.record.downloads:
            raise click.UsageError("Give either some submissions or --class.")
        opener = partial(_open_pool, scheduler=scheduler, jobs=jobs)
        threads = None if scheduler else jobs or usable_cores()
        graded = grade_into(folder, settings, opener, threads, _with_progress)
    _report(graded, settings, out)


def _say_notices(folder: "Folder") -> None:
    from grader.classroom.adjustments import stray_copies

    for notice in [*folder.notices, *stray_copies(folder.root)]:
        warn(one_line(notice))


def _open_pool(plan: "Plan", size: int, scheduler: str | None, jobs: int | None) -> "Pool":
    if scheduler:
        from grader.classroom.cluster import ClusterPool

        return ClusterPool(plan, scheduler, jobs)
    from grader.checking.worker import LocalPool

    return LocalPool(plan, size)


def _with_progress(finished: Iterator["Finished"], size: int) -> Iterator["Finished"]:
    quiet = not sys.stderr.isatty()
    with click.progressbar(
        finished, size, "Grading", hidden=quiet, show_pos=True, file=sys.stderr
    ) as bar:
        yield from bar


def _report(graded: "Graded", settings: "Settings", out: Path) -> None:
    from grader.classroom.extra_checks import unassigned
    from grader.classroom.lateness import unknown_lateness
    from grader.classroom.reports.review import review_items, warnings_about
    from grader.cli.marks_table import print_marks

    results, plan = graded.results, settings.plan("")
    print_marks(results, settings.course.select(plan.steps))
    tell_some(graded.changes, "The report lists the rest.")
    tell(
        f"{count(len(results), 'submission')}: {graded.reused} unchanged since an earlier run, "
        f"{sum(bool(review_items(r)) for r in results)} for a human to look at. "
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
