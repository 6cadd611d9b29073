"""Reads a grading worksheet that was downloaded from Moodle, and fills in a copy."""

import html
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from dateutil import parser

from grader.classroom.exports.gradebook import Export, scaled, zero_warning
from grader.classroom.reports.feedback import summary
from grader.classroom.settings import Settings
from grader.classroom.tables import Row, csv_of, not_a_formula, plain, read_table
from grader.errors import BadInput
from grader.results import Student, SubmissionResult
from grader.text import one_line

_DAYS = {"year": 365, "day": 1, "hour": 1 / 24, "min": 1 / 1440, "sec": 1 / 86_400}
_SUBMITTED, _DUE = "Last modified (submission)", "Due date"
_EXTENSION = re.compile(r"(?i)extension[^:]*:?\s*(.*?)(?: - |$)")
_UPLOAD_ONCE = (
    "Moodle skips marks that have changed since the worksheet was downloaded. To upload a second "
    "time, download it again, or tick “Allow updating records that have been modified more "
    "recently”."
)
_OURS = re.compile(r"\s*\[Mark: .*\]$", re.S)  # The comment of an earlier export.
_DAY_OR_MONTH_FIRST = re.compile(r"\b(?<![-/.:])(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)\b")


class Columns(NamedTuple):
    """The headings, which Moodle writes in its user's language."""

    identifier: str = "Identifier"
    grade: str = "Grade"
    maximum: str = "Maximum Grade"
    comments: str = "Feedback comments"


class Worksheet:
    def __init__(self, path: Path, columns: Columns) -> None:
        wanted = f"the columns {', '.join(columns[:3])}. For another language, use --columns"
        needed = set(map(plain, columns[:3]))
        self._table = read_table(path, lambda names: needed <= names, wanted)
        self._path, self._columns, self._cell = path, columns, self._table.cell
        self._unread: list[str] = []  # Warnings of the times that `due` needs.

    def times(self, graded: Sequence[SubmissionResult], settings: Settings) -> dict[str, Student]:
        """What it says of when each one handed in, and of their own deadline."""
        found: dict[str, Student] = {}
        teams: dict[tuple[str, str], list[str]] = defaultdict(list)
        deadlines = {row.number: self._deadline(row) for row in self._table.rows}
        cells = (self._cell(row, name) for row in self._table.rows for name in (_SUBMITTED, _DUE))
        times = read_times({*cells, *deadlines.values()})
        usual = self._usual_deadline(times, settings)
        self._unread = []
        if settings.due and self._table.column(_SUBMITTED) is None:
            self._unread.append(f"There is no column {_SUBMITTED}, so `due` cannot be applied.")
        for row, result in self._matches(graded):
            if not result:
                continue
            status, written = self._cell(row, "Status").lower(), self._cell(row, _SUBMITTED)
            when = times[written].isoformat() if written in times else None
            days = _days_late(status)
            due = times.get(deadlines[row.number])
            if "extension" in status and not due:
                when = None
            elif settings.due and not when and written not in ("", "-"):
                self._unread.append(
                    f"{self._path}, row {row.number}: the time {written!r} of {result.id} cannot "
                    "be read for sure, so `due` is not applied to it. Write it as "
                    "2027-03-06 21:05, or use the worksheet as it was downloaded."
                )
                if result.student.submitted or not days:
                    continue  # What an earlier worksheet told stands.
            if "submitted" in status or "draft" in status or when and settings.due:
                told = replace(result.student, late=days > 0, days_late=days, submitted=when)
                is_extended = "extension" in status or bool(due and usual and due > usual)
                told = replace(told, due=due.isoformat() if due else None, is_extended=is_extended)
                # A group is as late as its earliest member. Each may have a copy of its files.
                team = teams[self._cell(row, "Group") or result.id, result.handin]
                told = min([*map(found.__getitem__, team), told], key=lambda s: s.days_late or 0)
                team.append(result.id)
                found |= dict.fromkeys(team, told)
        return found

    def _deadline(self, row: Row) -> str:
        """The end of the student's extension, or else their due date, which may be an override."""
        extension = _EXTENSION.search(self._cell(row, "Status"))
        return extension[1].strip() if extension else self._cell(row, _DUE)

    def _usual_deadline(self, times: Mapping[str, datetime], settings: Settings) -> datetime | None:
        """The one that `due` stands in for: the same if any row has it, or else the earliest."""
        dates = {
            times[cell] for row in self._table.rows if (cell := self._cell(row, _DUE)) in times
        }
        due = settings.due and f"{settings.due:%Y%m%d%H%M}"
        return min(dates, key=lambda date: (f"{date:%Y%m%d%H%M}" != due, date), default=None)

    def filled(self, graded: Sequence[SubmissionResult]) -> Export:
        unplaced, rows = {result.id: result for result in graded}, []
        warnings = list(self._unread)
        for row, result in self._matches(graded):
            cells = [
                cell if cell == "-" else not_a_formula(cell) for cell in row.cells
            ]  # "-" is never.
            if (comments := self._table.column(self._columns.comments)) is not None:
                cells[comments] = row.cells[comments]  # They are the instructor's own text.
            if result and result.score is not None:
                unplaced.pop(result.id, None)
                warnings += self._fill(row, cells, result)
            elif not result:
                who = " ".join(
                    filter(None, [self._cell(row, self._columns.identifier), self._name(row)])
                )
                claims = re.match("submitted|draft", self._cell(row, "Status").lower())
                state = "has submitted, says the worksheet, but is not in the download"
                warnings.append(f"{who} {state if claims else 'has no submission here'}.")
            rows.append(cells)
        if graded and len(unplaced) == len(graded):
            raise BadInput(f"No row of {self._path} matches a result. Is it this assignment's?")
        for result in unplaced.values():
            why = (
                "the grader failed" if result.score is None else "no row has their number and name"
            )
            warnings.append(f"{result.id} is not filled in: {why}.")
        if self._table.column(self._columns.comments) is None:
            warnings.append(
                f"There is no column {self._columns.comments}, so no comment was added."
            )
        warnings.append(_UPLOAD_ONCE)
        return Export(csv_of([self._table.header, *rows], self._table.delimiter), warnings)

    def _fill(self, row: Row, cells: list[str], result: SubmissionResult) -> Iterator[str]:
        maximum, given = (
            self._cell(row, name) for name in (self._columns.maximum, self._columns.grade)
        )
        if (most := _number(maximum)) is None:
            raise BadInput(f"{self._path}, row {row.number}: the maximum {maximum!r} is no number.")
        mark = f"{min(most, scaled(result, most)):.2f}".replace(".", "," if "," in maximum else ".")
        if given and result.status == "unreadable" and result.adjustment.mark is None:
            yield (
                f"{result.id} is unreadable, and keeps the worksheet's {given}. Their feedback "
                "says 0 until you give them a mark in adjustments.csv."
            )
            return
        cells[self._table.column(self._columns.grade) or 0] = mark
        if (comments := self._table.column(self._columns.comments)) is not None:
            ours = html.escape(one_line(summary(result).replace("\n", " ")), quote=False)
            cells[comments] = f"{_OURS.sub('', cells[comments])} [{ours}]".strip()
        yield from zero_warning(result)
        if scaled(result, most) > most:
            yield (
                f"{result.id} has {result.score} of {result.max_score}, and gets the maximum, "
                "since Moodle skips a mark above it."
            )
        if not _number(mark):
            yield f"Some releases of Moodle skip a 0. See that {result.id} has it after the upload."
        if given and _number(given) != _number(mark):
            yield (
                f"{result.id} had {given} in the worksheet, and now has {mark}. To keep a mark of "
                f"your own, put it in adjustments.csv."
            )
        status = self._cell(row, "Status").lower()
        if status.startswith("draft"):
            yield f"{result.id} is marked, although Moodle calls their work a draft."
        if result.penalty and status and not _days_late(status) and not self._cell(row, "Group"):
            yield f"{result.id} is late by `due`, although Moodle does not call them late."
        if plain(self._cell(row, "Grade can be changed")) == "no":
            yield f"{result.id} has a locked grade, which Moodle will not change."

    def _name(self, row: Row) -> str:
        """In any language, it is the column after the identifier."""
        after = (self._table.column(self._columns.identifier) or 0) + 1
        known = map(plain, (*self._columns, "Status", "Group"))
        is_another = after >= len(row.cells) or plain(self._table.header[after]) in known
        return self._cell(row, "Full name") or ("" if is_another else row.cells[after].strip())

    def _matches(
        self, graded: Sequence[SubmissionResult]
    ) -> Iterator[tuple[Row, SubmissionResult | None]]:
        """A group's number may equal some participant's, so a number alone is never enough."""
        by_number = {r.student.lms_id: r for r in graded if r.student.lms == "moodle"}
        by_name = defaultdict(list)
        for one in graded:
            by_name[plain(one.student.name)].append(one)
        given = {self._table.column(name) for name in self._columns}
        for row in self._table.rows:
            identifier, name = self._cell(row, self._columns.identifier), plain(self._name(row))
            others = {plain(cell) for i, cell in enumerate(row.cells) if i not in given}
            others -= {"", name}
            result = by_number.get("".join(re.findall(r"\d+", identifier)[-1:]))
            own = plain(result.student.name) if result else ""
            is_blind = own == plain(re.sub(r"\d", "", identifier))
            # Older releases name a member's folder "group-member".
            agrees = name and own in {name, *(other + name for other in others)}
            groups = [group for other in others for group in by_name.get(other, ())]
            if result and (agrees or is_blind or not (name or others)):
                yield row, result
            else:
                yield row, groups[0] if len(groups) == 1 else None


def _days_late(status: str) -> float:
    late = re.search(r"((?:\d+ \w+ ?)+) (late|overdue)", " ".join(status.split()))
    parts = re.findall(rf"(\d+) ({'|'.join(_DAYS)})", late[1] if late else "")
    # Moodle drops the smaller units, so "1 day late" is somewhat over a day.
    return sum(int(number) * _DAYS[unit] for number, unit in parts) + _DAYS["sec"] * bool(parts)


def _number(cell: str) -> float | None:
    """Moodle never groups thousands, so 100.000 is a hundred."""
    is_number = re.fullmatch(r"\d+([.,]\d+)?(E[-+]\d\d)?", cell)
    return float(cell.replace(",", ".")) if is_number else None


def read_times(cells: Collection[str]) -> dict[str, datetime]:
    """Gives the time of each cell that is whole and can mean only one.

    Whether 03/06/2027 begins with the day is settled by the other cells, or not at all.
    """
    dates = {cell: date for cell in cells if (date := _DAY_OR_MONTH_FIRST.search(cell))}
    orders = {True for date in dates.values() if int(date[1]) > 12 or date[2] == "."}
    orders |= {False for date in dates.values() if int(date[3]) > 12}
    times = {}
    for cell in cells:
        date = dates.get(cell)
        if date and date[2] == "-" and len(date[4]) == 2:
            continue  # 27-03-06 may begin with the year, too.
        day_first = (orders or {True, False}) if date else {False}
        # What a cell leaves out comes from the default, so two defaults then disagree.
        defaults = datetime(2000, 1, 1, 0), datetime(2004, 3, 3, 1)
        readings = {_parsed(cell, order, default) for order in day_first for default in defaults}
        if len(readings) == 1 and (time := readings.pop()):
            times[cell] = time
    return times


def _parsed(cell: str, day_first: bool, default: datetime) -> datetime | None:
    try:
        return parser.parse(" ".join(cell.split()), default=default, dayfirst=day_first)
    except (ValueError, OverflowError):
        return None
