"""Reads the names that learning platforms give to the entries of a bulk download."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from os.path import commonprefix
from typing import NamedTuple

from grader.results import Student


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
