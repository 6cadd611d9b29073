"""Reads, writes, zips and compares users' files, so that nothing is lost or left half-written."""

import hashlib
import io
import json
import os
import sys
import time
import zlib
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Any

from grader.errors import BadInput

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

MEGABYTE = 2**20


def read_bytes(path: Path, megabytes: int) -> bytes:
    with path.open("rb") as file:
        data = file.read(megabytes * MEGABYTE + 1)
    if len(data) > megabytes * MEGABYTE:
        raise BadInput(f"{path} is larger than the limit of {megabytes} MB.")
    return data


def decoded(name: object, data: bytes) -> str:
    """Text as editors and spreadsheet programs save it. Valid UTF-8 is always UTF-8."""
    from ftfy import guess_bytes

    refusal = BadInput(f"{name} is not UTF-8 text. Save it again with the encoding UTF-8.")
    try:
        text: str = guess_bytes(data)[0]
    except UnicodeDecodeError:
        raise refusal from None
    if "\0" in text:
        raise refusal
    return text.removeprefix("\N{BYTE ORDER MARK}").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, megabytes: int) -> str:
    data = read_bytes(path, megabytes)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = None
    if text is None or "\0" in text:
        raise BadInput(
            f"{path} is not UTF-8 text. Save it again with the encoding UTF-8 (in a spreadsheet "
            "program, as “CSV UTF-8”)."
        )
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: Path) -> dict[str, Any]:
    try:
        table: dict[str, Any] = tomllib.loads(read_text(path, megabytes=1))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BadInput(f"{path} is not valid TOML: {error}") from None
    return table


def write(path: Path, content: str | bytes) -> None:
    """Replace the file in one move: a reader sees all of the old one or all of the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(8).hex()}.part")  # Its own: other threads write too.
    try:
        draft.write_bytes(encoded(content))
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def write_all(folder: Path, files: Mapping[str, str | bytes]) -> None:
    for name, content in files.items():
        write(folder / name, content)


def write_keeping_copy(path: Path, content: str | bytes, copies: Path | None = None) -> Path | None:
    """Write the file, and return where its old content was kept, if that was different."""
    copy = None
    if path.exists() and path.read_bytes() != encoded(content):
        copy = keep_copy(path, copies or path.parent)
    write(path, content)
    return copy


def keep_copy(path: Path, folder: Path) -> Path:
    stamp = time.strftime("%Y%m%d-%H%M%S")
    names = (folder / f"{path.name}.{stamp}-{number}.bak" for number in count(1))
    copy = next(name for name in names if not name.exists())
    write(copy, path.read_bytes())
    return copy


def encoded(content: str | bytes) -> bytes:
    return content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Make a zip. The same files always give the same bytes."""
    import zipfile  # The quickest commands do without it.

    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(files.items()):
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, so that a script stays executable.
            member.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def checksum(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"


def text_checksum(data: bytes) -> str:
    """Give the same checksum, whatever an editor has done to the ends of the lines."""
    return checksum(data.replace(b"\r\n", b"\n"))


def digest_of(files: Mapping[str, bytes]) -> str:
    """Give a digest that is long enough to name these files by."""
    hashes = sorted((name, hashlib.sha256(data).hexdigest()) for name, data in files.items())
    return hashlib.sha256(json.dumps(hashes).encode()).hexdigest()
