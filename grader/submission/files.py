"""Collects the code files of one submission from a file, folder or zip, within limits."""

import contextlib
import io
import lzma
import os
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from grader.errors import BadInput
from grader.storage import MEGABYTE, decoded

MAX_MEGABYTES = 100
MAX_CODE_FILES = 500
MAX_ENTRIES = 50_000
MAX_FOLDER_DEPTH = 30
MAX_ZIP_DEPTH = 3
# Other files are searched for code within limits of their own, and passed over beyond them.
MAX_DOCUMENTS = 20
MAX_SEARCHED_MEGABYTES = 50

_CLUTTER = {"__macosx", "__pycache__", "node_modules", "site-packages", "venv", "thumbs.db"}
_KIT_FOLDER = re.compile(r"(solutions|tests|grader|benchmarks|scripts|docs|backups?)/", re.I)
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)
_TAR = re.compile(r"\.(tar(\.\w+)?|tgz)$", re.I)
_CODE = re.compile(r"(.*)(\.py|\.ipynb)(\.txt)?", re.I | re.S)
_DOCUMENT = re.compile(r"(\.(md|markdown|txt|html?|json|pyw|py3)|(^|/)[^./]+)$", re.I)
_DEFINITION = re.compile(r"(\b|\\[nrt])def(\s|&nbsp;|<[^<>]*>)+\w+(\s|<[^<>]*>)*\(")


@dataclass(frozen=True)
class Entry:
    """A file, on disk or in a zip, that has not been read yet."""

    name: str
    open: Callable[[], IO[bytes]]
    refusal: str | None = None  # Why a submission that holds it cannot be accepted.


@dataclass
class UploadContents:
    """What has been read of one submission, and the names of what could not be."""

    files: dict[str, bytes] = field(default_factory=dict)
    others: list[str] = field(default_factory=list)
    size: int = 0
    entries: int = 0
    searched: int = 0  # Bytes of documents.
    refusal: str = ""  # Why none of it could be accepted.


def is_document(name: str) -> bool:
    """Is it among a submission's files only because there is a function in its text?"""
    return not name.endswith((".py", ".ipynb"))


def is_clutter(name: str) -> bool:
    parts = PurePosixPath(name).parts
    return any(part.lower() in _CLUTTER or part.startswith(".") and part != ".." for part in parts)


def read_folder(folder: Path) -> dict[str, bytes]:
    """The Python files in a learner's own folder, by their names from its parent."""
    paths = sorted(folder.rglob("*.py"))
    named = ((path.relative_to(folder.parent).as_posix(), path) for path in paths)
    entries = [_disk_entry(name, path) for name, path in named if not is_clutter(name)]
    if not entries:
        raise BadInput(f"{folder} has no Python file. `ladder init` brings the stubs back.")
    return read_entries(entries)


def entries_at(path: Path) -> Iterator[Entry]:
    if path.is_dir():
        yield from _walk(path.resolve(), path.resolve(), depth=0)
    else:
        yield _disk_entry(path.name, path)


def read_entries(entries: Iterable[Entry]) -> dict[str, bytes]:
    """The code files among the entries and inside their archives, by name."""
    return code_in(gathered(entries, UploadContents()))


def gathered(entries: Iterable[Entry], contents: UploadContents) -> UploadContents:
    _gather(entries, contents, prefix="", depth=0)
    return contents


def code_in(contents: UploadContents) -> dict[str, bytes]:
    if not contents.files:
        found = (
            f" It holds {', '.join(contents.others[:5])}." if contents.others else " It is empty."
        )
        raise BadInput(f"The submission has no .py or .ipynb file.{found}")
    return contents.files


def member_path(member: zipfile.ZipInfo) -> PurePosixPath:
    return PurePosixPath(member.filename.replace("\\", "/"))


def zip_entries(archive: zipfile.ZipFile) -> Iterator[Entry]:
    for member in archive.infolist():
        path = member_path(member)
        refusal = None
        if path.is_absolute() or ".." in path.parts or re.match(r"[A-Za-z]:/", str(path)):
            refusal = f"{path} escapes the archive's folder."
        elif member.is_dir() or is_clutter(str(path)):
            continue
        elif stat.S_ISLNK(member.external_attr >> 16):
            refusal = f"{path} is a link, which may point outside the submission."
        yield Entry(str(path), partial(archive.open, member), refusal)


def _walk(folder: Path, root: Path, depth: int) -> Iterator[Entry]:
    if depth > MAX_FOLDER_DEPTH:
        raise BadInput(f"Folders are nested deeper than the limit of {MAX_FOLDER_DEPTH}.")
    for path in sorted(folder.iterdir()):
        name = path.relative_to(root).as_posix()
        if is_clutter(path.name) or os.path.lexists(path / "pyvenv.cfg"):
            continue
        if path.is_symlink() and not Path(os.path.realpath(path)).is_relative_to(root):
            yield Entry(name, io.BytesIO, f"{name} is a link that points outside the submission.")
        elif not path.is_dir():
            yield _disk_entry(name, path)
        elif not path.is_symlink():
            yield from _walk(path, root, depth + 1)


def _disk_entry(name: str, path: Path) -> Entry:
    # Opening a named pipe would wait for ever.
    return Entry(name, lambda: path.open("rb") if path.is_file() else io.BytesIO())


def _gather(entries: Iterable[Entry], contents: UploadContents, prefix: str, depth: int) -> None:
    listed: list[Entry] = []
    for entry in entries:
        contents.entries += not _is_archive(entry.name)
        if max(contents.entries, len(listed)) > MAX_ENTRIES:
            raise BadInput(f"The submission has more than the limit of {MAX_ENTRIES:,} files.")
        listed.append(entry)
    homes = {m[1] for entry in listed if (m := re.match(r"((?:.*/)?)exercises/", entry.name))}
    contents.others += [
        f"{prefix}{name} (exercises/ counts)" for name in _solutions_in(homes, listed)
    ]
    for entry in _students_own(listed, homes):
        if entry.refusal:
            raise BadInput(entry.refusal)
        if entry.name.count("/") > MAX_FOLDER_DEPTH:
            raise BadInput(f"Folders are nested deeper than the limit of {MAX_FOLDER_DEPTH}.")
        if _is_archive(entry.name):
            _gather_archive(entry, contents, prefix + entry.name, depth + 1)
        elif code := _CODE.fullmatch(prefix + entry.name):
            name = code[1] + code[2].lower()
            name = (
                f"{code[1]} (txt){code[2].lower()}" if code[3] and name in contents.files else name
            )
            contents.files[name] = _read(entry, contents)
            if sum(not is_document(name) for name in contents.files) > MAX_CODE_FILES:
                raise BadInput(
                    f"The submission has more than the limit of {MAX_CODE_FILES} code files."
                )
        elif _may_hold_code(entry.name, homes) and (data := _with_a_function(entry, contents)):
            contents.files[prefix + entry.name] = data
        else:
            contents.others.append(prefix + entry.name)


def _may_hold_code(name: str, homes: set[str]) -> bool:
    """Beside an `exercises` folder, the pages and the text are the kit's own."""
    is_the_kits = name.startswith(tuple(homes)) and not re.search(r"exercises/|\.ipynb", name)
    return bool(_DOCUMENT.search(name)) and not is_the_kits


def _with_a_function(entry: Entry, contents: UploadContents) -> bytes | None:
    """The content of a document, if it seems to define a function. It never spoils the rest."""
    room = MAX_SEARCHED_MEGABYTES * MEGABYTE - contents.searched
    if room <= 0 or sum(map(is_document, contents.files)) >= MAX_DOCUMENTS:
        return None
    room = room if ".ipynb" in entry.name.lower() else min(room, MEGABYTE)
    with contextlib.suppress(BadInput, tarfile.TarError, OSError, *ZIP_ERRORS):
        with entry.open() as file:
            data = file.read(room + 1)
        contents.searched += len(data)
        if len(data) <= room and _DEFINITION.search(decoded(entry.name, data)):
            return data
    return None


def _solutions_in(homes: set[str], entries: list[Entry]) -> list[str]:
    """Such a folder may be the kit's, but some students put their own work there."""
    found = (re.match(r"(?i)((?:.*/)?)solutions/", entry.name) for entry in entries)
    return sorted({folder[0] for folder in found if folder and folder[1] in homes})


def _students_own(entries: list[Entry], homes: set[str]) -> Iterator[Entry]:
    """Leave out virtual environments, and the kit's own folders beside an `exercises` folder."""
    environments = tuple(
        entry.name.removesuffix("pyvenv.cfg") for entry in entries if "/pyvenv.cfg" in entry.name
    )
    for entry in entries:
        starts = [0, *(slash.end() for slash in re.finditer("/", entry.name))]
        from_kit = any(entry.name[:i] in homes and _KIT_FOLDER.match(entry.name, i) for i in starts)
        if not from_kit and not entry.name.startswith(environments):
            yield entry


def _is_archive(name: str) -> bool:
    return name.lower().endswith(".zip") or bool(_TAR.search(name))


def _gather_archive(entry: Entry, contents: UploadContents, name: str, depth: int) -> None:
    if depth > MAX_ZIP_DEPTH:
        raise BadInput(f"Zips are nested deeper than the limit of {MAX_ZIP_DEPTH}.")
    data, is_tar = io.BytesIO(_read(entry, contents)), bool(_TAR.search(name))
    try:
        if is_tar:
            with tarfile.open(fileobj=data) as tar:
                _gather(_tar_entries(tar), contents, f"{name}/", depth)
        else:
            with zipfile.ZipFile(data) as archive:
                _gather(zip_entries(archive), contents, f"{name}/", depth)
    except (tarfile.TarError, OSError, *ZIP_ERRORS) as error:
        contents.others.append(f"{name}, a damaged {'archive' if is_tar else 'zip'} ({error})")


def _tar_entries(tar: tarfile.TarFile) -> Iterator[Entry]:
    for member in tar:
        if member.offset_data + member.size > MAX_MEGABYTES * MEGABYTE:  # Before it is unpacked.
            raise BadInput(f"The submission is larger than the limit of {MAX_MEGABYTES} MB.")
        path = PurePosixPath(member.name.lstrip("/"))
        if not member.isdir() and not is_clutter(str(path)):
            is_plain = member.isfile() and ".." not in path.parts
            refusal = None if is_plain else f"{path} is a link, or escapes the archive's folder."
            yield Entry(str(path), partial(_open_member, tar, member), refusal)


def _open_member(tar: tarfile.TarFile, member: tarfile.TarInfo) -> IO[bytes]:
    return tar.extractfile(member) or io.BytesIO()


def _read(entry: Entry, contents: UploadContents) -> bytes:
    chunks = []
    try:
        with entry.open() as file:
            # In pieces, since the size that a zip declares may be a lie.
            while contents.size <= MAX_MEGABYTES * MEGABYTE and (
                chunk := file.read(MEGABYTE // 16)
            ):
                contents.size += len(chunk)
                chunks.append(chunk)
    except (OSError, *ZIP_ERRORS) as error:
        raise BadInput(f"{entry.name} cannot be read: {error}") from None
    if contents.size > MAX_MEGABYTES * MEGABYTE:
        raise BadInput(f"The submission is larger than the limit of {MAX_MEGABYTES} MB.")
    return b"".join(chunks)
