"""The instructor's commands."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader import storage
from grader.cli.export import FILE, export, results_argument
from grader.cli.options import course_option
from grader.course_file import load_course
from grader.errors import BadInput
from grader.reports.console import tell, tell_some, warn
from grader.text import count, one_line, printable

if TYPE_CHECKING:
    from grader.assignment.folder import Folder
    from grader.assignment.grading import Graded
    from grader.grading.plan import Plan
    from grader.grading.pool import Pool
    from grader.grading.run import Finished
    from grader.grading.settings import Settings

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
    course_folder: Path | None,
    config: Path | None,
    steps: str | None,
    seed: str | None,
    folder: "Folder | None" = None,
) -> "Settings":
    """Options win over the file, and the file over what an assignment's folder remembers."""
    from dataclasses import replace

    from grader.grading.settings import Settings, read_settings, seed_text, step_ids

    course = folder.course() if folder and not course_folder else load_course(course_folder)
    if config:
        settings = read_settings(config, course)
    elif folder and (
        not course_folder or folder.memory.course in (str(course.root), course.root.name)
    ):
        settings = folder.settings_to_go_on_with(course)
    else:
        settings = Settings(course)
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
    is graded. With no submissions and no --class, it applies adjustments.csv and any new settings
    to what the folder has.
    """
    from grader.assignment.folder import Folder
    from grader.assignment.grading import grade_into
    from grader.grading.pool import usable_cores
    from grader.submission.handins import individuals, open_class

    folder = Folder(out)
    if paths and whole_class or not (paths or whole_class or folder.results_file.exists()):
        raise click.UsageError("Give either some submissions or --class.")
    with ExitStack() as stack:
        stack.enter_context(folder.locked())
        if paths and folder.memory.is_class:
            raise BadInput(
                f"{out} holds a class, which this would replace. Put the file into the download "
                "and use --class, or grade it into another folder with --out."
            )
        remembered = folder if folder.memory.is_class or not (paths or whole_class) else None
        settings = _settings(course_folder, config, steps, seed, remembered)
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
    from grader.reports.overview import doubts_about
    from grader.reports.table import print_marks

    results = graded.results
    print_marks(results, settings.course.select(settings.plan("").steps))
    tell_some(graded.changes, "The report lists the rest.")
    tell(
        f"{count(len(results), 'submission')}: {graded.reused} unchanged since an earlier run, "
        f"{sum(bool(doubts_about(r)) for r in results)} for a human to look at. "
        f"See {out / 'report.html'}."
    )
    if graded.replaced:
        backups = out / "backups"
        tell(f"The results have changed, so export them again. The old ones are in {backups}.")
    if unknown := unknown_lateness(results, settings):
        warn(unknown)
    if any(result.score is None for result in results):
        warn(
            "The grader failed on some submissions, which have no mark. If a check of your own "
            "broke, mend it. Then run this again."
        )
        sys.exit(3)


@click.command()
@results_argument
@click.argument("id")
def explain(results: Path, id: str) -> None:
    """Write each case that a student failed, whole, as a file that can be run."""
    from dataclasses import replace

    from grader.assignment.adjustments import Ids
    from grader.assignment.disputes import Explain
    from grader.assignment.folder import Folder, file_name
    from grader.assignment.kept import kept
    from grader.grading.store import kept_seed
    from grader.grading.worker import Worker

    folder = Folder(results)
    by_id = {result.id: result for result in folder.results}
    result = by_id[Ids({id: result.student for id, result in by_id.items()}).find(id)]
    if not (result.handin and (folder.root / "seed.json").exists()):
        cause = " ".join(result.notes) if not result.steps else "Grade the download again."
        raise BadInput(f"The folder lacks its seed, or code of {result.id} to run. {cause}")
    plan = folder.settings(folder.course()).plan(kept_seed(folder.root, None))
    files = kept(plan.course, folder.handin_file(result.handin), result.adjustment.use).to_grade()
    with Worker(replace(plan, explain=False)) as worker:
        cases = worker.ask(Explain(result.id, files))
    for number, case in enumerate(cases, start=1):
        path = folder.root / "explain" / file_name(result.id) / f"case_{number}.py"
        storage.write_keeping_copy(path, case.script, folder.root / "backups")
        tell(printable(f"✗ {case.check}\n  It {case.happened}\n  {path}"))
    tell("These files show hidden cases." if cases else f"No call of {one_line(result.id)} failed.")


@click.command()
@click.option(
    "--out", type=NEW_FILE, default="word-ladder.zip", show_default=True, help="The zip to write."
)
@course_option
@click.option("--config", type=FILE, help="Show learners its steps, weights and deadline.")
def handout(out: Path, course_folder: Path | None, config: Path | None) -> None:
    """Build the learners' pack: no solutions, no hidden checks."""
    from grader.archives import zipped
    from grader.packs.kit import learners_pack

    settings = _settings(course_folder, config, None, None)
    storage.write_keeping_copy(
        out, zipped(learners_pack(settings.course, settings if config else None))
    )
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


COMMANDS = [grade, export, explain, handout, gradescope]
