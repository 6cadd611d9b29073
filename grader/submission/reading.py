"""Turns a submission's files into sources, within a limit on the amount of code."""

from collections.abc import Mapping
from importlib.util import decode_source

from grader.errors import BadInput
from grader.storage import MEGABYTE
from grader.submission.notebook import parse_notebook
from grader.submission.source import Source, parse_cell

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
    try:
        text = decode_source(data)
    except (SyntaxError, ValueError, LookupError):
        text = None
    if text is None or "\0" in text:
        raise BadInput(f"{name} is not UTF-8 text. Save it again with the encoding UTF-8.")
    return Source(name, (parse_cell(name, text),))


def _check_size(name: str, size: int, room: int) -> None:
    if size > room:
        raise BadInput(f"{name} takes the submission past the limit of 1 MB of code.")
