"""Says which line of a course's own files an error came from."""

import re
from pathlib import Path
from traceback import extract_tb

import pytest

from grader.course import BUILT_IN, Course

_IN_A_REPORT = re.compile(r'(?m)^(?:E +File "(.+)", line (\d+)|(\S.*?\.py):(\d+): in )')


def located(error: BaseException, course: Course, copies: Path) -> str:
    """The error, after the last of the author's lines that led to it. Tests run as `copies`."""
    roots = [copies, *([course.root] if course.root != BUILT_IN else [])]
    places = [
        f"{path.relative_to(root).as_posix()}, line {frame.lineno}: "
        for frame in extract_tb(error.__traceback__)
        for root in roots
        if (path := Path(frame.filename)).is_relative_to(root) and "site-packages" not in path.parts
    ]
    return f"{''.join(places[-1:])}{type(error).__name__}: {error}"


def why_not_loaded(file: str, report: pytest.CollectReport) -> str:
    """Say in a line why a file of checks cannot be loaded."""
    text = str(report.longrepr)
    errors = [line[1:].strip() for line in text.splitlines() if line.startswith("E ")]
    places = [(a or c, b or d) for a, b, c, d in _IN_A_REPORT.findall(text)]
    lines = [line for path, line in places if Path(path).name == Path(file).name]
    error = (errors or text.splitlines())[-1].removeprefix("grader.errors.BadInput: ")
    return f"{file}, line {lines[-1]}: {error}" if lines else f"{file}: {error}"
