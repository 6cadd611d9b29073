"""Puts the decisions on the automatic marks, and writes everything that shows them."""

import json
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from grader import results
from grader.assignment import adjustments
from grader.assignment.changes import moved_marks
from grader.assignment.folder import Folder, file_name
from grader.assignment.lateness import penalised
from grader.assignment.together import change_together
from grader.engine import build
from grader.errors import BadInput
from grader.grading.settings import Settings
from grader.grading.store import seed_document
from grader.reports.pages import feedback_page, report_page
from grader.reports.spreadsheets import grades_csv
from grader.results import Adjustment, SubmissionResult

Change = tuple[Path, str | bytes | None]


def decided(
    folder: Folder,
    graded: Sequence[SubmissionResult],
    settings: Settings,
    decisions: Mapping[str, Adjustment],
) -> list[SubmissionResult]:
    final, before = [], {result.id: result for result in folder.results}
    for result in graded:
        told = folder.memory.worksheet.get(result.id, {})
        student = replace(result.student, **told.get("student", {}))
        is_current = told.get("handin") == result.handin  # Or it may have been handed in again.
        result = replace(result, student=student if is_current else result.student)
        adjusted = replace(result, adjustment=decisions.get(result.id, Adjustment()))
        seen = _earned_when_marked(before.get(result.id, adjusted), adjusted)
        final.append(penalised(replace(adjusted, earned_when_marked=seen), settings))
    return final


def _earned_when_marked(was: SubmissionResult, now: SubmissionResult) -> float | None:
    """A row that has been changed was decided on the results as they then stood."""
    if now.adjustment.mark is None:
        return None
    if was.adjustment == now.adjustment and was.earned_when_marked is not None:
        return was.earned_when_marked
    return was.earned if was.adjustment.use == now.adjustment.use else now.earned


def publish(
    folder: Folder, final: Sequence[SubmissionResult], settings: Settings, news: Sequence[str] = ()
) -> list[str]:
    """All the files change, or none does. Returns what has changed, in words."""
    changes = [*news, *moved_marks(folder.results, final, bool(news))]
    if changes or list(map(_facts, final)) != list(map(_facts, folder.results)):
        folder.memory.graded_at = time.strftime("%Y-%m-%d %H:%M")
        folder.memory.changes = changes
    try:
        change_together(_contents(folder, final, settings), folder.root / "backups")
    except PermissionError as error:
        raise BadInput(
            f"{error.filename} cannot be replaced: {error.strerror}. If it is open in another "
            "program, such as Excel, close it. Then run this again: the grading is saved, and the "
            f"reports in {folder.root} are still the old ones."
        ) from None
    return changes


def page_of(result: SubmissionResult) -> str:
    return f"feedback/{file_name(result.id)}.html"


def _facts(result: SubmissionResult) -> object:
    return result.id, result.handin, result.score, result.adjustment


def _contents(
    folder: Folder, final: Sequence[SubmissionResult], settings: Settings
) -> Iterator[Change]:
    out, steps = folder.root, settings.plan("").steps
    yield out / "grades.csv", grades_csv(final, steps)  # First, as the likeliest to be open.
    # A submission a line: small in memory, quick to write, and easy to search.
    lines = ",\n".join(json.dumps(result.to_json()) for result in final)
    engine = next((result.engine for result in final if result.engine), build.digest())
    head = f'"format": {results.FORMAT}, "engine": "{engine}"'
    yield out / "results.json", f'{{{head}, "submissions": [\n{lines}\n]}}\n'
    if settings.seed:
        yield out / "seed.json", seed_document(settings.seed)
    if not (out / adjustments.FILE).exists():
        yield out / adjustments.FILE, adjustments.HEADINGS
    yield from folder.remembering(settings)
    stale = _own_files(folder, folder.results) - _own_files(folder, final)
    yield from ((path, None) for path in sorted(stale) if path.exists())
    for result in final:
        yield out / page_of(result), feedback_page(settings.course, result)
        yield from ((path, result.code[n]) for n, path in folder.code_files(result).items())
    pages = {result.id: page_of(result) for result in final}
    memory = folder.memory
    about = memory.graded_at, memory.changes, memory.reference_shapes
    yield out / "report.html", report_page(settings, final, pages, *about)


def _own_files(folder: Folder, graded: Sequence[SubmissionResult]) -> set[Path]:
    """Anything else in these folders is the instructor's."""
    code = {path for result in graded for path in folder.code_files(result).values()}
    return code | {folder.root / page_of(result) for result in graded}
