"""What is printed goes to the grader, and files that are written stay in memory."""

import builtins
import contextlib
import errno
import io
import json
import logging
import os
import pprint
import sys
from collections.abc import Callable
from typing import Any

import wit_world as host

from .plain import QUOTA as QUOTA

RECORDS = 40  # How many of a call's log records are made.

_log = logging.Logger._log
_files: dict[str, bytes] = {}


class _Output(io.BufferedIOBase):
    room = records = 0
    name = "<stdout>"

    def write(self, data: Any) -> int:
        if self.room > 0:
            kept = bytes(data[: self.room])
            self.room -= len(kept)
            host.printed(json.dumps(kept.decode(errors="replace")))
        return len(data)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """A wrapper that is thrown away must not close it for the others."""


class _File(io.BytesIO):
    def __init__(self, name: str, mode: str) -> None:
        super().__init__(b"" if "w" in mode else _files.get(name, b""))
        self.name = name
        self.seek(0, io.SEEK_END if "a" in mode else io.SEEK_SET)
        _files[name] = self.getvalue()

    def close(self) -> None:
        if not self.closed:
            _files[self.name] = self.getvalue()
        super().close()


output = _Output()


def install() -> None:
    for name in ("stdout", "stderr", "__stdout__", "__stderr__"):
        setattr(sys, name, _open(1, "w"))
    sys.stdin = _open(0)
    vars(builtins).update(print=_cheap(print, "file"), open=_open)
    vars(pprint).update(pprint=_cheap(pprint.pprint, "stream"))
    logging.Logger._log = _cheap_log  # type: ignore[method-assign]
    vars(io).update(open=_open)


def flush() -> None:
    with contextlib.suppress(Exception):  # It may be a wrapper of the learner's.
        sys.stdout.flush()


def _cheap(show: Callable[..., None], target: str) -> Callable[..., None]:
    """Past the quota nothing is even formatted, so a forgotten print costs no marks."""

    def cheaply(*values: object, **options: Any) -> None:
        stream = options.get(target) or sys.stdout
        if output.room > 0 or getattr(stream, "buffer", None) is not output:
            show(*values, **options)

    return cheaply


def _cheap_log(*record: Any, **options: Any) -> None:
    if output.records > 0 and output.room > 0:
        output.records -= 1
        _log(*record, **options)


def _open(file: Any, mode: str = "r", *_: Any, encoding: str | None = None, **__: Any) -> Any:
    raw: Any
    if file in (1, 2, "/dev/stdout", "/dev/stderr"):
        raw = output
    elif file in (0, os.devnull):
        raw = io.BytesIO()
    elif "r" in mode and os.fspath(file) not in _files:
        raise FileNotFoundError(errno.ENOENT, "No such file: checks run without your files", file)
    else:
        raw = _File(os.fspath(file), mode)
    if "b" in mode:
        return raw
    encoding = "utf-8" if encoding in (None, "locale") else encoding
    return io.TextIOWrapper(raw, encoding, "backslashreplace", line_buffering=raw is output)
