"""`ladder export`: results, in the forms that gradebooks and CI systems take."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader import storage
from grader.display.console import tell, tell_some, warn
from grader.errors import BadInput
from grader.text import one_line

if TYPE_CHECKING:
    from grader.classroom.exporting import Opened, Times
    from grader.classroom.exports.roster import Roll

_THE_FOLDERS_OWN = (
    "adjustments.csv",
    "assignment.json",
    "record.json",
    "results.json",
    "seed.json",
)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
results_argument = click.argument("results", type=click.Path(exists=True, path_type=Path))


def common_options(name: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    out = click.option(
        "--out",
        type=click.Path(dir_okay=False, path_type=Path),
        help=f"The file to write. The default is {name} beside the results.",
    )
    roster = click.option("--roster", type=FILE, help="A CSV of the class: names who is missing.")
    return lambda command: out(roster(command))


@click.group()
def export() -> None:
    """Write marks or feedback for Canvas, Moodle, Brightspace or a CI system.

    RESULTS is the output folder of `ladder grade`. Its adjustments.csv is applied first.
    """


@export.command()
@results_argument
@click.option(
    "--assignment",
    default="Word Ladder",
    show_default=True,
    help='Its exact title, or better its gradebook heading, such as "Word Ladder (5512)".',
)
@click.option(
    "--points",
    type=click.FloatRange(0, 100_000, min_open=True),
    metavar="N",
    help="Scale the marks to this maximum.",
)
@common_options("canvas.csv")
def canvas(
    results: Path, assignment: str, points: float | None, out: Path | None, roster: Path | None
) -> None:
    """Write a gradebook import."""
    from grader.classroom.exports.gradebook import canvas_csv

    opened, roll = _open(results, roster)
    _write(
        out or _beside(results, "canvas.csv"), *canvas_csv(opened.results, assignment, points, roll)
    )


@export.command()
@results_argument
@click.argument("worksheet", type=FILE)
@click.option(
    "--columns",
    nargs=3,
    metavar="IDENTIFIER GRADE MAXIMUM",
    help="The headings, if they are not in English.",
)
@click.option("--comments", default="Feedback comments", metavar="HEADING", help="The same.")
@common_options("moodle.csv")
def moodle(
    results: Path,
    worksheet: Path,
    columns: tuple[str, str, str] | None,
    comments: str,
    out: Path | None,
    roster: Path | None,
) -> None:
    """Fill in a copy of a downloaded grading worksheet, and read from it who was late."""
    from grader.classroom.exports.moodle import Columns, Worksheet

    sheet = Worksheet(worksheet, Columns(*columns or ())._replace(comments=comments))
    opened, _ = _open(results, roster, sheet.times)
    _write(out or _beside(results, "moodle.csv"), *sheet.filled(opened.results))


@export.command()
@results_argument
@common_options("junit.xml")
def junit(results: Path, out: Path | None, roster: Path | None) -> None:
    """Write JUnit XML."""
    from grader.classroom.exports.junit import junit_xml

    _write(out or _beside(results, "junit.xml"), junit_xml(_open(results, roster)[0].results))


@export.command()
@results_argument
@common_options("feedback.zip")
def feedback(results: Path, out: Path | None, roster: Path | None) -> None:
    """Write the zip of everyone's feedback, as the class's platform takes it back."""
    from grader.classroom.exports.feedback_zip import feedback_zip
    from grader.classroom.publishing import page_of

    opened, _ = _open(results, roster)
    packed = feedback_zip(opened.settings.course, opened.results, page_of)
    _write(out or _beside(results, "feedback.zip"), *packed)


def _open(
    results: Path, roster: Path | None, times: "Times | None" = None
) -> "tuple[Opened, Roll | None]":
    from grader.classroom.exporting import opened
    from grader.classroom.exports.roster import call_the_roll
    from grader.classroom.lateness import unknown_lateness
    from grader.classroom.reports.review import warnings_about

    found = opened(results, times)
    tell_some(found.changes, "The report lists the rest.")
    roll = call_the_roll(found.results, roster) if roster else None
    unknown = unknown_lateness(found.results, found.settings)
    warnings = [*found.notices, unknown, *warnings_about(found.results)]
    for warning in filter(None, [*warnings, *(roll.warnings if roll else ())]):
        warn(one_line(warning))
    return found, roll


def _beside(results: Path, name: str) -> Path:
    return (results if results.is_dir() else results.parent) / name


def _write(out: Path, content: str | bytes, warnings: Iterable[str] = ()) -> None:
    if out.name.lower() in _THE_FOLDERS_OWN and (out.parent / "results.json").exists():
        raise BadInput(f"{out} is part of the assignment. Give another file to --out.")
    copy = storage.write_keeping_copy(out, content)
    for warning in warnings:
        warn(one_line(warning))
    tell(f"Wrote {out}." + (f" The old one is {copy}." if copy else ""))
