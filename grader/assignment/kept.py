"""Keeps what each student handed in, so that it can be graded again without the download."""

import json
import zipfile
from contextlib import suppress
from pathlib import Path

from grader import storage
from grader.archives import zipped
from grader.course import Course
from grader.errors import BadInput
from grader.submission.files import ZIP_ERRORS, Haul
from grader.submission.uploads import Received, Upload, choose

FORMAT = 1


def keep(path: Path, received: Received) -> None:
    """Writes the file, unless it is there and sound."""
    with suppress(BadInput):
        if [haul.files for _, haul in _hauls(path)] == [haul.files for _, haul in received.hauls]:
            return
    # Files go by numbers, since students' names for them may not suit a zip.
    files = {
        f"{i}/{j}": data
        for i, (_, haul) in enumerate(received.hauls)
        for j, data in enumerate(haul.files.values())
    }
    index = json.dumps({"format": FORMAT, "uploads": received.listing()})
    storage.write(path, zipped(files | {"index.json": index.encode()}))


def kept(course: Course, path: Path, use: str = "") -> Received:
    return choose(course, _hauls(path), use)


def _hauls(path: Path) -> list[tuple[Upload, Haul]]:
    hauls = []
    try:
        with zipfile.ZipFile(path) as archive:
            for i, one in enumerate(json.loads(archive.read("index.json"))["uploads"]):
                files = {name: archive.read(f"{i}/{j}") for j, name in enumerate(one["files"])}
                upload = Upload(one["name"], list, one["attempt"], one["number"], one["late"])
                hauls.append((upload, Haul(files, one["others"])))
    except (OSError, LookupError, TypeError, *ZIP_ERRORS):
        raise BadInput(f"{path} is missing or damaged. Grade the download again.") from None
    return hauls
