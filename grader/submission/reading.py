"""Turns a submission's files into sources, within a limit on the amount of code."""

from collections.abc import Mapping

from grader.errors import BadInput
from grader.storage import MEGABYTE, decoded
from grader.submission.notebook import parse_notebook, parse_script
from grader.submission.source import Source

MAX_CODE_SIZE = MEGABYTE  # Parsing takes about a hundred times a file's size in memory.


def read_sources(files: Mapping[str, bytes]) -> tuple[list[Source], dict[str, str]]:
    """The files that can be read, and the cause for each of the others, by name."""
    sources: list[Source] = []
    problems: dict[str, str] = {}
    room = MAX_CODE_SIZE
    for name, data in sorted(files.items(), key=lambda item: (len(item[1]), item[0])):
        try:
            source = _read(name, data, room)
        except BadInput as problem:
            problems[name] = str(problem)
        else:
            room -= sum(len(cell.text) for cell in source.cells)
            sources.append(source)
    return sorted(sources, key=lambda source: source.name), problems


def _read(name: str, data: bytes, room: int) -> Source:
    if not data.strip():
        raise BadInput(f"{name} is empty.")
    if name.endswith(".ipynb"):
        from grader.submission.notebook_file import code_cells  # Its library is slow to load.

        cells = code_cells(name, data)
        _check_size(name, sum(map(len, cells.values())), room)
        return parse_notebook(name, cells)
    _check_size(name, len(data), room)
    return parse_script(name, decoded(name, data))


def _check_size(name: str, size: int, room: int) -> None:
    if size > room:
        raise BadInput(f"{name} takes the submission past the limit of 1 MB of code.")
