"""Reads who handed in each folder of Gradescope's export, and when."""

from contextlib import suppress
from datetime import timezone
from typing import Any

from grader.classroom.downloads.platforms import Label
from grader.errors import BadInput
from grader.results import Student
from grader.storage import MEGABYTE, decoded
from grader.submission.files import Entry

METADATA = "submission_metadata.yml"
MAX_MEGABYTES = 200  # It holds every autograder result too.


def labels(metadata: Entry) -> dict[str, list[Label]]:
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
