"""Reads adjustments.csv, where an instructor's decisions are. The kit never rewrites it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from difflib import get_close_matches
from math import inf
from pathlib import Path
from typing import Any

from grader.classroom.downloads.uploads import AND
from grader.classroom.tables import Row, Table, plain, read_table
from grader.errors import BadInput
from grader.results import Adjustment, Student, SubmissionResult, points

FILE = "adjustments.csv"
COLUMNS = ("id", *Adjustment._fields)
HEADINGS = ",".join(COLUMNS) + "\n"
# The last part of a `use`, on a row that confirms a result and replaces the student's earlier rows.
_REVIEW = re.compile(r"(?is)(?:(.*?)\s*\+\s*)?review\s+(\d{1,6})")


def without_review(row: Adjustment) -> tuple[Adjustment, int]:
    """The row as it bears on the mark, and the number of its review, or 0."""
    found = _REVIEW.fullmatch(row.use)
    return (row._replace(use=found[1] or ""), int(found[2])) if found else (row, 0)


def with_review(row: Adjustment, number: int) -> Adjustment:
    use = AND.join(filter(None, [row.use, f"review {number}"]))
    return row._replace(use=use) if number else row


def last_use(result: SubmissionResult) -> str:
    """What `use` said when it was last graded, even if that could not be applied."""
    return without_review(result.basis.row)[0].use if result.basis else result.adjustment.use


def stray_copies(folder: Path) -> list[str]:
    """A warning for each file that seems to hold decisions, as a syncing drive may leave."""
    own = folder / FILE
    return [
        f"{path} is not read. Move any decisions in it to {FILE}, and then remove it."
        for path in sorted(folder.iterdir())
        if "adjustment" in path.name.lower() and not path.name.startswith((".", "~"))
        if path.is_file() and not (own.exists() and path.samefile(own))
    ]


def read_adjustments(
    folder: Path, students: Mapping[str, Student], most: float
) -> tuple[dict[str, Adjustment], dict[str, int]]:
    """The decisions, and the row of each, by the student's id."""
    path = folder / FILE
    if not path.exists() or not path.stat().st_size:
        return {}, {}
    table = read_table(path, lambda names: "id" in names, f"the columns {', '.join(COLUMNS)}")
    _check_headings(path, table)
    ids = Ids(students)
    found: dict[str, Adjustment] = {}
    rows: dict[str, int] = {}
    for row in table.rows:
        try:
            adjustment = _adjustment(table, row, most)
            if adjustment != Adjustment() or table.cell(row, "id"):
                id = ids.find(table.cell(row, "id"))
                if id in found and not without_review(adjustment)[1]:
                    earlier, review = without_review(found[id])
                    adjustment = with_review(_merged(earlier, adjustment, rows[id]), review)
                found[id], rows[id] = adjustment, row.number
        except BadInput as problem:
            raise BadInput(f"{path}, row {row.number}: {problem}") from None
    return found, rows


def _check_headings(path: Path, table: Table) -> None:
    """Other columns are the instructor's own, unless one seems to be meant for us."""
    names = list(map(plain, table.header))
    own = list(map(plain, COLUMNS))
    meant = {**dict(zip(own, own)), "grade": "mark", "score": "mark", "total": "mark"}
    if not set(names) & set(own[1:]):
        raise BadInput(f"{path} needs some of the columns {', '.join(COLUMNS[1:])}.")
    for column, (heading, name) in enumerate(zip(table.header, names)):
        if name in own and names.count(name) > 1:
            raise BadInput(f"{path} has the column {name} twice.")
        near = [meant[n] for n in meant if n in name.removesuffix("s")[: len(n)] and n != "id"]
        near += [meant[n] for n in get_close_matches(name, meant, cutoff=0.75)]
        if name not in own and near and near[0] not in names:
            likely = COLUMNS[own.index(near[0])]
            raise BadInput(f"{path} has a column {heading!r}. Should it be {likely}?")
        for row in (row for row in table.rows if not name and row.cells[column].strip()):
            raise BadInput(f"{path}, row {row.number} has a cell under no heading.")


def _adjustment(table: Table, row: Row, most: float) -> Adjustment:
    mark, add, extension, use, comment, late = (
        table.cell(row, name) for name in Adjustment._fields
    )
    use = re.sub(r"^'(?=[-=+@])", "", use)  # The report keeps it from becoming a formula.
    further_lines = comment.split("\n")[1:]
    days = re.sub(r"(?i)\s*days?$", "", extension)
    if any(line.count(table.delimiter) >= min(5, len(table.header) - 1) for line in further_lines):
        raise BadInput("its comment seems to hold further rows. Is a closing quote missing?")
    most_added = inf if _REVIEW.fullmatch(use) else most  # It may stand for several rows.
    return Adjustment(
        _number("mark", mark, 0, most) if mark else None,
        _number("add", add, -most_added, most_added) if add else 0,
        "all" if extension.lower() == "all" else _number("extension", days, 0, 1000) if days else 0,
        use,
        comment,
        _number("days_late", re.sub(r"(?i)\s*days?$", "", late), 0, 1000) if late else None,
    )


def _number(column: str, cell: str, low: float, high: float) -> float:
    text = unicodedata.normalize("NFKC", cell).lstrip("'").replace("−", "-").replace("–", "-")
    # 1,000 and 1.000 are one in some countries, and a thousand in others.
    is_ambiguous = re.fullmatch(r"[-+]?[1-9]\d{0,2}[.,]\d{3}", text)
    if is_ambiguous or not re.fullmatch(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(E[-+]\d+)?", text, re.ASCII):
        like = "2, or all" if column == "extension" else "12 or 12.5"
        raise BadInput(f"the {column} {cell!r} is not a clear number. Write it as {like}.")
    if not low <= (number := float(text.replace(",", "."))) <= high:
        raise BadInput(f"the {column} {cell} must be from {low:g} to {high:g}.")
    return points(number)


def _merged(old: Adjustment, new: Adjustment, row: int) -> Adjustment:
    values: dict[str, Any] = {"add": points(old.add + new.add)}
    values["comment"] = "\n".join(filter(None, [old.comment, new.comment]))
    if old == new != Adjustment():
        raise BadInput(f"it is the same as row {row}. Remove one of them.")
    for column in ("mark", "extension", "use", "days_late"):
        given = {getattr(one, column) for one in (old, new)} - {getattr(Adjustment(), column)}
        if len(given) > 1:
            raise BadInput(f"row {row} gives this student another {column}. Keep one of them.")
        values[column] = given.pop() if given else getattr(old, column)
    return Adjustment(**values)


class Ids:
    def __init__(self, students: Mapping[str, Student]) -> None:
        self._students = students
        self._loose: dict[str, set[str]] = defaultdict(set)
        for id, student in students.items():
            for name in filter(None, [id, student.lms_id, *student.former_ids]):
                self._loose[_loosely(name)].add(id)

    def has(self, typed: str) -> bool:
        return typed in self._students or _loosely(typed) in self._loose

    def find(self, typed: str) -> str:
        if not typed:
            raise BadInput("it has no id.")
        if typed in self._students:
            return typed
        found = sorted(self._loose.get(_loosely(typed), ()))
        if len(found) > 1:
            raise BadInput(f"the id {typed!r} fits {' and '.join(found)}. Give one of those.")
        if not found:
            near = get_close_matches(typed, self._students, n=1)
            advice = f"Did you mean {near[0]}?" if near else "The ids are in grades.csv."
            raise BadInput(f"no student has the id {typed!r}. {advice}")
        return found[0]


def _loosely(id: str) -> str:
    """Spreadsheets drop leading zeros and add decimals, and grades.csv may add a quote."""
    text = unicodedata.normalize("NFKC", id).casefold().lstrip("'")
    return re.sub(r"^(?:participant )?0*(\d+)(?:[.,]0+)?$", r"\1", text)
