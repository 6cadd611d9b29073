"""Reads whose each entry of a download is, from a platform's names or Gradescope's metadata."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timezone
from os.path import commonprefix
from typing import Any, NamedTuple

from grader.errors import BadInput
from grader.results import Student
from grader.storage import MEGABYTE, decoded
from grader.submission.files import Entry

METADATA = "submission_metadata.yml"
MAX_MEGABYTES = 200  # It holds every autograder result too.


class Label(NamedTuple):
    id: str
    student: Student
    file: str = ""  # The name that the student gave it. Empty for a folder or a receipt.
    attempt: str = ""  # Sorts by time. Only the last attempt is graded.
    upload: int = 0  # Orders the files of a platform that keeps no attempts.
    doubt: str = ""


_MOODLE = re.compile(r"(.*?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_(.*))?", re.S)
_BLACKBOARD = re.compile(r"(.+?_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)", re.S)
_BRIGHTSPACE = re.compile(r"(\d+)-\d+ - (.+?) - (.*?\d{4}.*?)(?: - (.+))?", re.S)
_CANVAS = re.compile(r"([^\s.]*?)(_LATE)?((?:_\d+)+)_(.+)", re.S)
_CANVAS_ANONYMOUS = re.compile(r"(LATE_)?(anon_[^\W_]+)_(?:(\d+)_)?(.+)", re.S)


def recognise(names: Sequence[str]) -> dict[str, Label]:
    """The labels of the names that follow a platform's layout, if at least half of them do."""
    for layout in (_moodle, _blackboard, _brightspace, _canvas):
        labels = layout(names)
        if labels and 2 * len(labels) >= len(names):
            return labels
    return {}


def _moodle(names: Sequence[str]) -> dict[str, Label]:
    return {
        match[0]: Label(
            "_".join(filter(None, [match[1], match[2]])),
            Student(match[1], "moodle", match[2]),
            match[3] or "",
        )
        for match in filter(None, map(_MOODLE.fullmatch, names))
    }


def _blackboard(names: Sequence[str]) -> dict[str, Label]:
    matches = list(filter(None, map(_BLACKBOARD.fullmatch, names)))
    # Both the assignment and a user name may hold underscores. The assignment is what all share.
    start = commonprefix([match[1] for match in matches]).rfind("_") + 1
    return {
        match[0]: Label(
            user, Student(user, "blackboard", user), match[3] or "", _blackboard_time(match[2])
        )
        for match in matches
        for user in [match[1][start:]]
    }


def _blackboard_time(text: str) -> str:
    return f"{text[:10]}T{text[11:].replace('-', ':')}"


def _brightspace(names: Sequence[str]) -> dict[str, Label]:
    labels = {}
    for match in filter(None, map(_BRIGHTSPACE.fullmatch, names)):
        number, name, date, file = match.groups("")
        label = Label(f"{name}_{number}", Student(name, "brightspace", number), file)
        try:
            labels[match[0]] = label._replace(attempt=_brightspace_time(date))
        except ValueError:
            doubt = f"The date {date!r} cannot be read, so every attempt was taken together."
            labels[match[0]] = label._replace(doubt=doubt)
    return labels


def _brightspace_time(date: str) -> str:
    with_colon = re.sub(r"(\d\d)\s([AP]M)$", r":\1 \2", date)
    return datetime.strptime(with_colon, "%b %d, %Y %I:%M %p").isoformat()


def _canvas(names: Sequence[str]) -> dict[str, Label]:
    labels = {name: label for name in names if (label := _canvas_label(name))}
    uploads = [label.upload for label in labels.values() if label.upload]
    # Each attachment has its own number, which tells a download from `hw_2026_03_ada.py`.
    one_student = len({label.id for label in labels.values()}) == 1
    return {} if one_student and len(set(uploads)) < len(uploads) else labels


def _canvas_label(entry: str) -> Label | None:
    if match := _CANVAS_ANONYMOUS.fullmatch(entry):
        student = Student(match[2], "canvas", None, late=bool(match[1]))
        return Label(match[2], student, match[4], upload=int(match[3] or 0))
    if not (match := _CANVAS.fullmatch(entry)):
        return None
    name, numbers, file = match[1], match[3].split("_")[1:], match[4]
    student = Student(name, "canvas", late=bool(match[2]))
    if late := re.fullmatch(r"LATE_(\d+_.+)", file):  # The numbers so far end a group's name.
        inner = _canvas_label(f"x_LATE_{late[1]}")
        return inner and _canvas_user(inner, "_".join([name, *numbers]), inner.student.lms_id or "")
    if file in ("text.html", "link.html"):
        return _canvas_user(Label("", student, file), "_".join([name, *numbers[:-1]]), numbers[-1])
    if len(numbers) < 2:
        return None
    # The first two numbers are the ids, but in team_7_4021_88310_a.py one is too short to be.
    is_long = [min(len(user), len(upload)) > 2 for user, upload in zip(numbers, numbers[1:])]
    at = is_long.index(True) if any(is_long) and not student.late else 0
    label = Label("", student, "_".join([*numbers[at + 2 :], file]), upload=int(numbers[at + 1]))
    if at:
        label = label._replace(doubt=f"It is unclear which number in {entry} is the user's.")
    return _canvas_user(label, "_".join([name, *numbers[:at]]), numbers[at])


def _canvas_user(label: Label, name: str, user: str) -> Label:
    student = replace(label.student, name=name, lms_id=user)
    return label._replace(id=f"{name}_{user}", student=student)


def gradescope_labels(metadata: Entry) -> dict[str, list[Label]]:
    """By the folder's name, with a label for each member of a group."""
    import yaml

    with metadata.open() as file:
        data = file.read(MAX_MEGABYTES * MEGABYTE + 1)
    if len(data) > MAX_MEGABYTES * MEGABYTE:
        raise BadInput(f"{METADATA} is larger than the limit of {MAX_MEGABYTES} MB.")
    try:
        # This loader makes only text, lists and dicts, so an id such as 007 keeps its zeros.
        table = yaml.load(decoded(METADATA, data), yaml.BaseLoader)
        return {name: _of_one(_without_colons(record)) for name, record in table.items()}
    except (yaml.YAMLError, AttributeError, TypeError, RecursionError) as error:
        raise BadInput(f"{METADATA} is not as Gradescope writes it: {error}") from None


def _of_one(record: dict[str, Any]) -> list[Label]:
    from dateutil.parser import parse

    time, doubt, found = "", "The time of handing in cannot be read.", []
    with suppress(KeyError, ValueError, OverflowError):
        moment = parse(record["created_at"]).replace(microsecond=0)
        # Times are compared as text, so they must all be in one zone.
        time, doubt = (moment.astimezone(timezone.utc) if moment.tzinfo else moment).isoformat(), ""
    for who in map(_without_colons, record.get("submitters") or ()):
        name, number = who.get("name", "").strip(), who.get("sid", "").strip()
        number = number if number not in ("", "~", "null") else who.get("email", "").strip()
        student = Student(name, "gradescope", number or None)
        found += [
            Label(id, student, "", time, doubt=doubt)
            for id in [f"{name}_{number}".strip("_")]
            if id
        ]
    return found


def _without_colons(record: dict[str, Any]) -> dict[str, Any]:
    """Ruby writes a colon before each key."""
    return {key.lstrip(":").lower(): value for key, value in record.items()}
