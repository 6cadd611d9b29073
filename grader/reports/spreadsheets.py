"""grades.csv and the Canvas import."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from grader.errors import BadInput
from grader.results import SubmissionResult, points
from grader.text import one_line


class Export(NamedTuple):
    content: str
    warnings: list[str]


def as_text(cell: str) -> str:
    """Keep a spreadsheet from taking the cell for a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def csv_of(rows: Iterable[Sequence[object]], delimiter: str = ",") -> str:
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter).writerows(rows)
    return buffer.getvalue()


def scaled(result: SubmissionResult, most: float | None) -> float:
    score = result.score or 0
    return points(score * most / result.max_score if most and result.max_score else score)


def zero_warning(result: SubmissionResult) -> list[str]:
    return [f"{result.id} gets 0: the submission is unreadable."] * (result.status == "unreadable")


def grades_csv(graded: Sequence[SubmissionResult], steps: Sequence[str]) -> str:
    rows: list[list[object]] = [["id", "name", "status", *steps, "late", "penalty", "total", "max"]]
    for result in graded:
        marks: list[object] = [step.score for step in result.steps]
        marks = marks or [result.score] * len(steps)
        late = "yes" if result.student.late else "no"
        who = [_cell(result.id), _cell(result.student.name), result.status]
        rows.append([*who, *marks, late, result.penalty, result.score, result.max_score])
    # Excel reads names in other scripts rightly only after a BOM.
    text = csv_of(rows)
    return text if text.isascii() else f"\ufeff{text}"


def canvas_csv(graded: Sequence[SubmissionResult], assignment: str, most: float | None) -> Export:
    if not assignment.strip():
        raise BadInput("Give the assignment's title with --assignment.")
    possible = most or max((result.max_score for result in graded), default=0)
    rows: list[list[object]] = [["Student", "ID", "Section", _cell(assignment)]]
    rows.append(["Points Possible", "", "", points(possible)])
    warnings = []
    namesakes = Counter(result.student.name for result in graded)
    for result in graded:
        student = result.student
        number = student.lms_id if student.lms == "canvas" else None
        if result.score is None:  # Even a blank would count as a change.
            warnings.append(f"{result.id} is left out: the grader failed, so there is no mark.")
        elif student.lms == "canvas" and not number:
            warnings.append(f"{result.id} is left out: an anonymous download has no Canvas id.")
        else:
            rows.append([_cell(student.name), number, "", scaled(result, most)])
            if not number:
                shared = " Another student has it too." * (namesakes[student.name] > 1)
                warnings.append(
                    f"{result.id} has no Canvas id, so Canvas must match the name.{shared}"
                )
            warnings += zero_warning(result)
    return Export(csv_of(rows), warnings)


def _cell(text: str) -> str:
    return as_text(one_line(text))
