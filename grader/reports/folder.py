"""The output folder of `ladder grade`: writing it, and reading results.json back."""

import json
import re
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader import results, storage
from grader.course import Course
from grader.engine import build
from grader.errors import BadInput
from grader.reports.html import render
from grader.reports.overview import overview
from grader.reports.spreadsheets import grades_csv
from grader.results import SubmissionResult


def write_folder(
    out: Path, graded: Sequence[SubmissionResult], steps: Sequence[str], course: Course
) -> bool:
    """Returns whether different results were there before."""
    try:
        replaced = storage.change_together(_contents(out, graded, steps, course), out / "backups")
    except PermissionError as error:
        raise BadInput(
            f"{error.filename} cannot be replaced: {error.strerror}. If it is open in another "
            "program, such as Excel, close it. Then run this again: the grading is saved, and the "
            f"reports in {out} are still the old ones."
        ) from None
    return out / "results.json" in replaced


def _contents(
    out: Path, graded: Sequence[SubmissionResult], steps: Sequence[str], course: Course
) -> Iterator[tuple[Path, str | None]]:
    yield out / "grades.csv", grades_csv(graded, steps)  # First, as the likeliest to be open.
    # A submission a line: small in memory, quick to write, and easy to search.
    lines = ",\n".join(json.dumps(result.to_json()) for result in graded)
    engine = next((result.engine for result in graded if result.engine), build.digest())
    head = f'"format": {results.FORMAT}, "engine": "{engine}"'
    yield out / "results.json", f'{{{head}, "submissions": [\n{lines}\n]}}\n'
    pages = {result.id: f"feedback/{_file_name(result.id)}.html" for result in graded}
    for stale in set(out.glob("feedback/*.html")) - {out / page for page in pages.values()}:
        yield stale, None
    for result in graded:
        yield out / pages[result.id], render("feedback.html", course=course, result=result)
    yield (
        out / "report.html",
        render("report.html", course=course, graded=graded, pages=pages, **overview(graded)),
    )


def read_results(path: Path) -> list[SubmissionResult]:
    path = path / "results.json" if path.is_dir() else path
    try:
        document = json.loads(storage.read_text(path, megabytes=2000))
        if document["format"] != results.FORMAT:
            raise BadInput(f"{path} is from a newer release. Upgrade the kit.")
        return [SubmissionResult.from_json(entry) for entry in document["submissions"]]
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise BadInput(f"{path} is not a results file of `ladder grade`: {error!r}") from None


def _file_name(id: str) -> str:
    """A name that is safe on any disk, and distinct even where letter case is not."""
    safe = re.sub(r"[^\w-]+", "_", id)[:50]
    reserved = re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", safe)
    if safe == id == id.lower() and id.isascii() and not reserved:
        return id
    return f"{safe}.{zlib.crc32(ascii(id).encode()):08x}"
