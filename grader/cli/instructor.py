"""The instructor's commands, besides `grade` and `export`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader import storage
from grader.cli.export import FILE, export, results_argument
from grader.cli.grade import grade
from grader.cli.options import chosen_settings, course_option, settings_options
from grader.display.console import tell
from grader.errors import BadInput
from grader.text import count, one_line, printable

if TYPE_CHECKING:
    from grader.classroom.folder import Folder

commands = click.Group("For instructors", [grade, export])

NEW_FILE = click.Path(dir_okay=False, path_type=Path)
SITE_PORT = 8127  # Always the same, since a browser keeps work by its address.


@commands.command()
@results_argument
@click.argument("id")
def explain(results: Path, id: str) -> None:
    """Write each case that a student failed, whole, as a file that can be run."""
    from grader.classroom.disputes import write_failed_cases

    result, written = write_failed_cases(_graded(results), id)
    for path, case in written.items():
        tell(printable(f"✗ {case.check}\n  It {case.happened}\n  {path}"))
    tell(
        "These files show hidden cases." if written else f"No call of {one_line(result.id)} failed."
    )
    for check in [] if written else [step.to_fix_first for step in result.steps if step.failures]:
        tell(printable(f"Their code could not be called: {check.feedback.message}"))


@commands.command()
@click.option(
    "--out", type=NEW_FILE, default="word-ladder.zip", show_default=True, help="The zip to write."
)
@course_option
@click.option("--config", type=FILE, help="Show learners its steps, weights and deadline.")
def handout(out: Path, course_folder: Path | None, config: Path | None) -> None:
    """Build the learners' pack: no solutions, no hidden checks."""
    from grader.classroom.handouts.pack import learners_pack

    settings = chosen_settings(course_folder, config, None, None)
    storage.write_keeping_copy(
        out, storage.zipped(learners_pack(settings.course, settings if config else None))
    )
    tell(f"Wrote {out}. Learners unzip it and run `python3 start.py`.")


@commands.command()
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="site",
    show_default=True,
    help="The folder to write.",
)
@course_option
@click.option("--config", type=FILE, help="Show only its steps, with their weights and deadline.")
@click.option("--solutions", is_flag=True, help="Put the solutions in. Anyone can then read them.")
@click.option("--serve", is_flag=True, help="Then open it, on this machine only.")
@click.option("--port", type=click.IntRange(0, 65535), default=SITE_PORT, help="For --serve.")
def site(
    out: Path,
    course_folder: Path | None,
    config: Path | None,
    solutions: bool,
    serve: bool,
    port: int,
) -> None:
    """Write the course as a static site, which checks answers in the browser."""
    import threading
    import webbrowser

    from grader.site.build import server_of, write_site

    settings = chosen_settings(course_folder, config, None, None)
    write_site(settings.course, settings if config else None, out, solutions)
    tell(f"Wrote {out}. Copy it to any static host.")
    if serve:
        with server_of(out, port) as server:
            address = f"http://127.0.0.1:{server.server_port}/"
            tell(f"It is at {address} until you press Ctrl+C.")
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            server.serve_forever()


@commands.command()
@click.option(
    "--out", type=NEW_FILE, default="autograder.zip", show_default=True, help="The zip to write."
)
@settings_options
def gradescope(
    out: Path, steps: str | None, seed: str | None, config: Path | None, course_folder: Path | None
) -> None:
    """Build a Gradescope autograder."""
    from grader.classroom.handouts.gradescope import autograder
    from grader.classroom.saved_results import kept_seed

    settings = chosen_settings(course_folder, config, steps, seed)
    seed = settings.seed or kept_seed(out.parent, None)
    storage.write_keeping_copy(out, storage.zipped(autograder(settings, seed)))
    most = settings.plan(seed).max_score
    tell(f"Wrote {out}. Set the assignment's autograder points to {most}.")
    tell("Keep the zip from students: it holds the seed and the hidden checks.")


@commands.command()
@results_argument
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--steps", metavar="LIST", help="Ask about these, not all that count.")
def viva(results: Path, ids: tuple[str, ...], steps: str | None) -> None:
    """Write a page of questions on each student's own code, to print, and a key."""
    from grader.classroom.adjustments import Ids
    from grader.classroom.publishing import stored_sections
    from grader.classroom.settings import step_ids
    from grader.classroom.viva import sheets_for, write_pages

    folder = _graded(results)
    with folder.locked():
        known = Ids({result.id: result.student for result in folder.results})
        chosen = [folder.by_id[id] for id in dict.fromkeys(map(known.find, ids))] or folder.results
        settings = folder.with_seed(folder.settings(folder.course()))
        plan = settings.plan(settings.seed or "")
        asked = plan.course.select(step_ids(plan.course, steps) if steps else plan.steps)
        sheets = sheets_for(folder, plan, chosen, asked)
        written = folder.root / "viva" / "questions.html"
        if ids and written.exists() and not stored_sections(folder):
            tell(f"The earlier pages are replaced, and kept in {folder.root / 'backups'}.")
        pages = write_pages(folder, sheets)
    if pages:
        tell(f"Wrote {written}, with {count(pages, 'page')}, and key.html.")
    for what, listed in {
        "No passing code, so on the reference solution": [not s.is_own for s in sheets],
        "No page, since no question is certain": [not s.quiz.questions for s in sheets],
    }.items():
        if names := [sheet.result.id for sheet, is_listed in zip(sheets, listed) if is_listed]:
            tell(one_line(f"{what}: {', '.join(names)}."))


def _graded(results: Path) -> "Folder":
    from grader.classroom.folder import Folder

    if not (folder := Folder(results)).has_results:
        raise BadInput(f"{results} has no results.json. Give the output folder of `ladder grade`.")
    return folder
