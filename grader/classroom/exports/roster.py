"""Sets the results against a list of the class, and names who is missing from either."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from grader.classroom.tables import Row, Table, plain, read_table
from grader.results import SubmissionResult

_IDS = ("id", "identifier", "student id", "user id", "org defined id", "sis user id", "id number")
_LOGINS = ("sis login id", "login", "username", "email", "email address")
_NAMES = ("student", "name", "full name")


class RosterEntry(NamedTuple):
    name: str
    id: str  # From the column that is called just that.
    keys: frozenset[str]


class Roll(NamedTuple):
    members: dict[str, RosterEntry]  # By the id of their result.
    warnings: list[str]


def call_the_roll(graded: Sequence[SubmissionResult], path: Path) -> Roll:
    known = set(map(plain, [*_IDS, *_LOGINS, *_NAMES, "last name"]))
    table = read_table(
        path, lambda names: bool(names & known), "a column such as id, name or email"
    )
    members = list(dict.fromkeys(filter(None, (_member(table, row) for row in table.rows))))
    by_key, by_name = defaultdict(list), defaultdict(list)
    for member in members:
        for key in member.keys:
            by_key[key].append(member)
        by_name[plain(member.name)].append(member)
    claims: dict[RosterEntry, list[SubmissionResult]] = defaultdict(list)
    warnings = []
    for result in graded:
        own = result.student
        found = by_key.get(_key(own.lms_id or result.id), [])
        if own.lms == "canvas" and table.column("id") is not None:
            found = [member for member in found if _key(member.id) == _key(own.lms_id or "")]
        elif not found:
            found = by_name.get(plain(own.name), [])
        if len(found) == 1:
            claims[found[0]].append(result)
        else:
            warnings.append(
                f"{result.id} {'fits several rows of' if found else 'is not on'} the roster."
            )
    for member in members:
        who = (
            f"{member.name or min(member.keys, default='')}{f' ({member.id})' if member.id else ''}"
        )
        if member not in claims:
            warnings.append(f"{who} is on the roster, but has no submission.")
        elif len(claims[member]) > 1:
            warnings.append(f"{who} fits {' and '.join(r.id for r in claims[member])}.")
    return Roll({own[0].id: member for member, own in claims.items() if len(own) == 1}, warnings)


def _member(table: Table, row: Row) -> RosterEntry | None:
    parts = table.cell(row, "last name"), table.cell(row, "first name")
    name = table.cell(row, *_NAMES) or ", ".join(filter(None, parts))
    cells = [table.cell(row, heading) for heading in (*_IDS, *_LOGINS)]
    keys = frozenset(
        _key(part) for cell in cells if cell for part in (cell, cell.partition("@")[0])
    )
    is_canvas_filler = plain(name) in ("pointspossible", "studenttest", "muted", "manualposting")
    return (
        RosterEntry(" ".join(name.split()), table.cell(row, "id").removesuffix(".0"), keys)
        if (name or keys) and not is_canvas_filler
        else None
    )


def _key(id: str) -> str:
    return id.casefold().removeprefix("participant ").lstrip("#'0").removesuffix(".0")
