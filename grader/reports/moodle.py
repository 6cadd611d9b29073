"""Fills in the Grade column of a worksheet that was downloaded from Moodle."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from grader.errors import BadInput
from grader.reports.spreadsheets import Export, as_text, csv_of, scaled, zero_warning
from grader.results import SubmissionResult
from grader.storage import read_text


class Columns(NamedTuple):
    """The headings, which Moodle writes in its user's language."""

    identifier: str = "Identifier"
    grade: str = "Grade"
    maximum: str = "Maximum Grade"


def filled_worksheet(graded: Sequence[SubmissionResult], path: Path, columns: Columns) -> Export:
    header, rows, delimiter = _read(path, columns)
    place = {_plain(heading): i for i, heading in enumerate(header)}

    def cell(row: list[str], heading: str) -> str:
        return row[place[_plain(heading)]].strip() if _plain(heading) in place else ""

    roll = _Roll(graded)
    unplaced = {result.id: result for result in graded}
    warnings = []
    for row in rows:
        identifier, maximum = cell(row, columns.identifier), cell(row, columns.maximum)
        result = roll.find(identifier, cell(row, "Full name"), cell(row, "Group"))
        if result is None or result.score is None:
            continue
        if not re.fullmatch(r"\d+([.,](\d\d?|0{4,}))?", maximum):
            raise BadInput(f"{path}: the maximum grade of {identifier}, {maximum!r}, is no number.")
        mark = f"{scaled(result, float(maximum.replace(',', '.'))):.2f}"
        mark = mark.replace(".", ",") if "," in maximum else mark
        unplaced.pop(result.id, None)
        given = cell(row, columns.grade)
        if given and result.status == "unreadable":  # Someone has looked at it already.
            warnings.append(f"{result.id} is unreadable, and keeps the worksheet's {given}.")
            continue
        row[place[_plain(columns.grade)]] = mark
        warnings += zero_warning(result)
        if given and given != mark:
            warnings.append(f"{result.id} had {given} in the worksheet, and now has {mark}.")
        if _plain(cell(row, "Grade can be changed")) == "no":
            warnings.append(f"{result.id} has a locked grade, which Moodle will not change.")
    if graded and len(unplaced) == len(graded):
        raise BadInput(f"No row of {path} matches a result. Is it this assignment's worksheet?")
    for result in unplaced.values():
        why = "the grader failed" if result.score is None else "no row has their number and name"
        warnings.append(f"{result.id} is not filled in: {why}.")

    # Moodle reads "-" as "never", and the comments are the instructor's own text.
    comments = place.get(_plain("Feedback comments"))
    safe = ([c if c == "-" or i == comments else as_text(c) for i, c in enumerate(r)] for r in rows)
    return Export(csv_of([header, *safe], delimiter), warnings)


class _Roll:
    def __init__(self, graded: Sequence[SubmissionResult]) -> None:
        self._by_number = {r.student.lms_id: r for r in graded if r.student.lms == "moodle"}
        self._by_name: dict[str, list[SubmissionResult]] = {}
        for result in graded:
            self._by_name.setdefault(_plain(result.student.name), []).append(result)

    def find(self, identifier: str, name: str, group: str) -> SubmissionResult | None:
        # A group's number may equal some participant's, so the name must agree too.
        result = self._by_number.get(re.sub(r"\D", "", identifier))
        named = result and _plain(result.student.name)
        if result and (named in (_plain(name), "participant") or not (name or group)):
            return result
        matches = self._by_name.get(_plain(group), []) if group else []
        return matches[0] if len(matches) == 1 else None


def _plain(text: str) -> str:
    """Letters and digits only. A Mac stores the accents in a file's name as separate marks."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


def _read(path: Path, columns: Columns) -> tuple[list[str], list[list[str]], str]:
    """The header, the rows below it, and the separator under which such a header appears."""
    text = read_text(path, megabytes=100)
    csv.field_size_limit(len(text) + 1)
    for delimiter in ",;\t|:":
        rows = list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))
        for number, header in enumerate(rows):
            if set(map(_plain, columns)) <= set(map(_plain, header)):
                below = [row for row in rows[number + 1 :] if any(map(str.strip, row))]
                if ragged := next((row for row in below if any(row[len(header) :])), None):
                    raise BadInput(
                        f"{path}: the row of {ragged[0]} has more cells than the header."
                    )
                return (
                    header,
                    [(row + [""] * len(header))[: len(header)] for row in below],
                    delimiter,
                )
    raise BadInput(
        f"{path} has no header with the columns {', '.join(columns)}. For a worksheet in another "
        "language, give their names with --columns."
    )
