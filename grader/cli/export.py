"""`ladder export`: results, in the forms that gradebooks and CI systems take."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

from grader import storage
from grader.reports.console import tell, warn
from grader.text import one_line

results_argument = click.argument("results", type=click.Path(exists=True, path_type=Path))


def out_option(name: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    return click.option(
        "--out",
        type=click.Path(dir_okay=False, path_type=Path),
        help=f"The file to write. The default is {name} beside the results.",
    )


@click.group()
def export() -> None:
    """Write results for Canvas, Moodle or a CI system.

    RESULTS is the output folder of `ladder grade`.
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
@out_option("canvas.csv")
def canvas(results: Path, assignment: str, points: float | None, out: Path | None) -> None:
    """Write a gradebook import."""
    from grader.reports.folder import read_results
    from grader.reports.spreadsheets import canvas_csv

    _write(
        out or _beside(results, "canvas.csv"),
        *canvas_csv(read_results(results), assignment, points),
    )


@export.command()
@results_argument
@click.argument("worksheet", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--columns",
    nargs=3,
    metavar="IDENTIFIER GRADE MAXIMUM",
    help="The headings, if they are not in English.",
)
@out_option("moodle.csv")
def moodle(
    results: Path, worksheet: Path, columns: tuple[str, str, str] | None, out: Path | None
) -> None:
    """Fill in a copy of a downloaded grading worksheet."""
    from grader.reports.folder import read_results
    from grader.reports.moodle import Columns, filled_worksheet

    filled = filled_worksheet(read_results(results), worksheet, Columns(*columns or ()))
    _write(out or _beside(results, "moodle.csv"), *filled)


@export.command()
@results_argument
@out_option("junit.xml")
def junit(results: Path, out: Path | None) -> None:
    """Write JUnit XML."""
    from grader.reports.folder import read_results
    from grader.reports.junit import junit_xml

    _write(out or _beside(results, "junit.xml"), junit_xml(read_results(results)))


def _beside(results: Path, name: str) -> Path:
    return (results if results.is_dir() else results.parent) / name


def _write(out: Path, content: str, warnings: Iterable[str] = ()) -> None:
    copy = storage.write_keeping_copy(out, content)
    for warning in warnings:
        warn(one_line(warning))
    tell(f"Wrote {out}." + (f" The old one is {copy}." if copy else ""))
