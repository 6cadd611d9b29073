"""The instructor's commands."""

import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader import storage
from grader.cli.export import export
from grader.cli.options import course_option
from grader.course_file import load_course
from grader.reports.console import tell, warn
from grader.text import count

if TYPE_CHECKING:
    from grader.grading.plan import Plan
    from grader.grading.pool import Pool
    from grader.grading.run import Finished, Run
    from grader.grading.settings import Settings
    from grader.submission.handins import Handin

EXISTING = click.Path(exists=True, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, path_type=Path)


def settings_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in (
        course_option,
        click.option(
            "--config",
            type=click.Path(exists=True, dir_okay=False, path_type=Path),
            help="A TOML settings file. Options win over it.",
        ),
        click.option("--seed", help="What the hidden cases are generated from. Keep it secret."),
        click.option(
            "--steps", metavar="LIST", help="Such as 1,4 or all. The default is the core."
        ),
    ):
        command = option(command)
    return command


def _settings(
    folder: Path | None, config: Path | None, steps: str | None, seed: str | None
) -> "Settings":
    from dataclasses import replace

    from grader.grading.settings import Settings, read_settings, seed_text, step_ids

    course = load_course(folder)
    settings = read_settings(config, course) if config else Settings(course)
    settings = settings if steps is None else replace(settings, steps=step_ids(course, steps))
    return settings if seed is None else replace(settings, seed=seed_text(seed))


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
    is graded.
    """
    from grader.grading.run import Run
    from grader.grading.store import SavedResults, kept_seed
    from grader.submission.handins import individuals, open_class

    if bool(paths) == bool(whole_class):
        raise click.UsageError("Give either some submissions or --class.")
    settings = _settings(course_folder, config, steps, seed)
    with ExitStack() as stack:
        handins = (
            stack.enter_context(open_class(settings.course, whole_class, out))
            if whole_class
            else individuals(paths)
        )
        plan = settings.plan(kept_seed(out, settings.seed))
        pool = stack.enter_context(closing(_open_pool(plan, scheduler, jobs, len(handins))))
        pool.get_ready()
        run = Run(plan, pool, SavedResults(out, plan), settings.late_penalty)
        finished = _with_progress(run, handins)
    _report(finished, plan, out)


def _open_pool(plan: "Plan", scheduler: str | None, jobs: int | None, size: int) -> "Pool":
    if scheduler:
        from grader.grading.cluster import ClusterPool

        return ClusterPool(plan, scheduler, jobs)
    from grader.grading.pool import LocalPool, usable_cores

    return LocalPool(plan, min(jobs or usable_cores(), size))


def _with_progress(run: "Run", handins: Sequence["Handin"]) -> list["Finished"]:
    quiet = not sys.stderr.isatty()
    with click.progressbar(
        run.grade(handins), len(handins), "Grading", hidden=quiet, show_pos=True, file=sys.stderr
    ) as bar:
        by_id = {finished.result.id: finished for finished in bar}
    return [by_id[handin.id] for handin in handins]


def _report(finished: Sequence["Finished"], plan: "Plan", out: Path) -> None:
    from grader.reports.folder import write_folder
    from grader.reports.overview import reasons_to_look
    from grader.reports.table import print_marks

    graded = [result for result, _ in finished]
    replaced = write_folder(out, graded, plan.steps, plan.course)
    print_marks(graded, plan.course.select(plan.steps))
    tell(
        f"{count(len(graded), 'submission')}: {sum(reused for _, reused in finished)} unchanged "
        f"since an earlier run, {sum(bool(reasons_to_look(r)) for r in graded)} for a human to "
        f"look at. See {out / 'report.html'}."
    )
    if replaced:
        backups = out / "backups"
        tell(f"The results have changed, so export them again. The old ones are in {backups}.")
    if any(result.status == "grader-error" for result in graded):
        warn(
            "The grader failed on some submissions, which have no mark. If a check of your own "
            "broke, mend it. Then run this again."
        )
        sys.exit(3)


@click.command()
@click.option(
    "--out", type=NEW_FILE, default="word-ladder.zip", show_default=True, help="The zip to write."
)
@course_option
def handout(out: Path, course_folder: Path | None) -> None:
    """Build the learners' pack: no solutions, no hidden checks."""
    from grader.archives import zipped
    from grader.packs.kit import learners_pack

    storage.write_keeping_copy(out, zipped(learners_pack(load_course(course_folder))))
    tell(f"Wrote {out}. Learners unzip it and run `python3 start.py`.")


@click.command()
@click.option(
    "--out", type=NEW_FILE, default="autograder.zip", show_default=True, help="The zip to write."
)
@settings_options
def gradescope(
    out: Path, steps: str | None, seed: str | None, config: Path | None, course_folder: Path | None
) -> None:
    """Build a Gradescope autograder."""
    from grader.archives import zipped
    from grader.grading.store import kept_seed
    from grader.packs.gradescope import autograder

    settings = _settings(course_folder, config, steps, seed)
    seed = settings.seed or kept_seed(out.parent, None)
    storage.write_keeping_copy(out, zipped(autograder(settings, seed)))
    most = settings.plan(seed).max_score
    tell(f"Wrote {out}. Set the assignment's autograder points to {most}.")
    tell("Keep the zip from students: it holds the seed and the hidden checks.")
    if settings.late_penalty:
        warn("The late penalty is not applied on Gradescope.")


COMMANDS = [grade, export, handout, gradescope]
