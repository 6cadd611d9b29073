"""Runs a lesson's cells for the page, and stops any that would not end."""

import io
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from traceback import extract_tb
from types import FrameType
from typing import Any, NoReturn

from grader.course.lessons import Code
from grader.course.workspace import Workspace
from grader.errors import BadInput
from grader.learn.lesson_code import Picture, lesson_names, run_cell, still_to_pass
from grader.site.pieces import piece

MAX_PRINTED = 10_000  # Characters, from one cell.
MAX_LINES = 1_000_000  # That one cell may run.


class _Stopped(BaseException):
    """A cell has gone on for too long. `except Exception` in it cannot catch this."""


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() > MAX_PRINTED:
            raise _Stopped("… It printed so much that it was stopped. Does each loop end?")
        return super().write(text[:MAX_PRINTED])


def cells_run(workspace: Workspace, cells: Sequence[str]) -> Iterator[str]:
    """Give what each cell shows, when they are run in order from the first."""
    names, above = lesson_names(workspace) | {"input": _no_input}, ""
    for number, cell in enumerate(map(Code, cells), start=1):
        printed, value, said = _Printed(), None, still_to_pass(workspace, cell.after)
        # An empty line in place of `%%after` keeps the lines' numbers.
        code = "" if said else f"\n{cell.python}" if cell.after else cell.python
        before = above
        try:
            with _line_limit():
                value = run_cell(code, names, printed)
            said = said if value is None or isinstance(value, Picture) else repr(value)
        except BaseException as error:
            said = _described(error)
            above = above or f"Example {number}, above, ran first and did not finish. {said}\n\n"
        text = (before + printed.getvalue() + said[:MAX_PRINTED]).rstrip()
        picture = value._repr_html_() if isinstance(value, Picture) else ""
        yield (piece("code", text=text) if text else "") + picture


def _described(error: BaseException) -> str:
    if isinstance(error, _Stopped | BadInput):
        return str(error)
    lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == "cell"]
    return "".join(f"Line {line}: " for line in lines[-1:]) + f"{type(error).__name__}: {error}"


def _no_input(prompt: object = "") -> NoReturn:
    raise BadInput("A cell cannot ask for input. Write the value in the code instead.")


@contextmanager
def _line_limit() -> Iterator[None]:
    lines, before = count(), sys.gettrace()

    def trace(frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_code.co_filename != "cell":
            return None
        if next(lines) > MAX_LINES:
            ran = f"Line {frame.f_lineno}: it was stopped after running {MAX_LINES:,} lines."
            raise _Stopped(f"{ran} Does each loop end?")
        return trace

    sys.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(before)
