"""What is printed goes to the grader."""

import builtins
import contextlib
import io
import json
import logging
import pprint
import sys
from collections.abc import Callable
from typing import Any

import wit_world as host

from .plain import QUOTA as QUOTA

RECORDS = 40  # How many of a call's log records are made.

_log = logging.Logger._log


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


output = _Output()


def install() -> None:
    """`files.install` must come first, since that provides `open`."""
    for name in ("stdout", "stderr", "__stdout__", "__stderr__"):
        setattr(sys, name, open(1, "w"))  # noqa: SIM115 (it stays open)
    sys.stdin = open(0)  # noqa: SIM115
    vars(builtins).update(print=_cheap(print, "file"))
    vars(pprint).update(pprint=_cheap(pprint.pprint, "stream"))
    logging.Logger._log = _cheap_log  # type: ignore[method-assign]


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
