"""Keeps what each student handed in, so that it can be graded again without the download."""

import json
import zipfile
from dataclasses import replace
from pathlib import Path

from grader import storage
from grader.archives import zipped
from grader.errors import BadInput
from grader.submission.files import ZIP_ERRORS
from grader.submission.uploads import NoSuchFile, Received, Upload, is_called

FORMAT = 1


def keep(path: Path, received: Received) -> None:
    """Files go by numbers, since students' names for them may not suit a zip."""
    if not path.exists():
        files = {str(number): data for number, data in enumerate(received.files.values())}
        uploads = {name: received.origins[name][2:] for name in received.files}
        index = {"format": FORMAT, "uploads": uploads}
        index |= {"unused": received.unused, "replaced": received.replaced}
        storage.write(path, zipped(files | {"index.json": json.dumps(index).encode()}))


def kept(path: Path, use: str = "") -> Received:
    try:
        with zipfile.ZipFile(path) as archive:
            index = json.loads(archive.read("index.json"))
            files = {name: archive.read(str(i)) for i, name in enumerate(index["uploads"])}
        origins = {name: Upload(name, list, *rest) for name, rest in index["uploads"].items()}
        received = Received(files, origins, index["unused"], index["replaced"])
    except (OSError, LookupError, TypeError, *ZIP_ERRORS):
        raise BadInput(f"{path} is missing or damaged. Grade the download again.") from None
    if use and not any(is_called(name, use) for name in files):
        raise NoSuchFile(f"{use!r} is not among the files that were graded. Give --class too.")
    return replace(received, chosen=use)
