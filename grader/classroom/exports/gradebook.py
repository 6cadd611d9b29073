"""Marks as a table: grades.csv, and the file that Canvas imports."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from grader.classroom.exports.roster import Roll
from grader.classroom.tables import csv_of, not_a_formula
from grader.errors import BadInput
from grader.results import SubmissionResult, points
from grader.text import one_line


class Export(NamedTuple):
    content: str
    warnings: list[str]


def scaled(result: SubmissionResult, most: float | None) -> float:
    score = result.score or 0
    return points(score * most / result.max_score if most and result.max_score else score)


def zero_warning(result: SubmissionResult) -> list[str]:
    is_unread = result.status == "unreadable" and not result.score
    return [f"{result.id} gets 0: the submission is unreadable."] if is_unread else []


def grades_csv(graded: Sequence[SubmissionResult], steps: Sequence[str]) -> str:
    rows: list[list[object]] = [["id", "name", "status", *steps, "late", "penalty", "total", "max"]]
    rows[0] += ["automatic", "comment"]
    for result in graded:
        marks: list[object] = [step.score for step in result.steps]
        marks = marks or [0 if result.status == "unreadable" else None] * len(steps)
        late = "yes" if result.lateness.late else "no"
        who = [_cell(result.id), _cell(result.student.name), result.status]
        rows.append([*who, *marks, late, result.penalty, result.score, result.max_score])
        rows[-1] += [result.automatic_score, _cell(result.adjustment.comment)]
    # Excel reads names in other scripts rightly only after a BOM.
    text = csv_of(rows)
    return text if text.isascii() else f"\ufeff{text}"


def canvas_csv(
    graded: Sequence[SubmissionResult], assignment: str, most: float | None, roll: Roll | None
) -> Export:
    if not assignment.strip():
        raise BadInput("Give the assignment's title with --assignment.")
    possible = most or max((result.max_score for result in graded), default=0)
    rows: list[list[object]] = [["Student", "ID", "Section", _cell(assignment)]]
    rows.append(["Points Possible", "", "", points(possible)])
    warnings = []
    if dropped := re.search(r"(Final|Current) (Score|Grade|Points)", assignment):
        warnings.append(f"Canvas drops a column whose heading has “{dropped[0]}” in it.")
    namesakes = Counter(result.student.name for result in graded)
    for result in graded:
        student = result.student
        member = roll.members.get(result.id) if roll else None
        number = student.lms_id if student.lms == "canvas" else member and member.id or None
        if result.score is None:  # Even a blank would count as a change.
            warnings.append(f"{result.id} is left out: the grader failed, so there is no mark.")
        elif student.lms == "canvas" and not number:
            warnings.append(f"{result.id} is left out: an anonymous download has no Canvas id.")
        elif not number and (namesakes[student.name] > 1 or roll and not member):
            warnings.append(f"{result.id} is left out: the name does not tell whose mark it is.")
        else:
            rows.append(
                [_cell(member.name if member else student.name), number, "", scaled(result, most)]
            )
            if not number:
                warnings.append(f"{result.id} has no Canvas id, so Canvas must match the name.")
            warnings += zero_warning(result)
    if late := sum(bool(result.penalty) and result.adjustment.mark is None for result in graded):
        warnings.append(
            f"A late penalty has been taken from {late} of these marks. Canvas would apply its own "
            "late policy on top of that, so use only one of the two."
        )
    return Export(csv_of(rows), warnings)


def _cell(text: str) -> str:
    return not_a_formula(one_line(text))
