"""Takes the code from the JSON of a notebook that was handed in.

It does not use nbformat, which would build every output and picture in memory, for each student,
and could not stop at a limit. Here all but the code is skipped unread.
"""

import codecs
import itertools
import json
from collections.abc import Iterator
from contextvars import ContextVar

import msgspec
from msgspec import Raw

from grader.errors import BadInput
from grader.storage import MEGABYTE
from grader.submission.syntax_errors import advice_on_whole

MAX_CELLS = 100_000
MAX_CODE_JSON = 8 * MEGABYTE  # Room for 1 MB of code, with JSON's quotes, escapes and indents.
MAX_TEXT_CELL = 20_000
MAX_LOOSE_JSON = 2 * MEGABYTE  # Python's own reader takes up to fifty times a file's size.

_CODE, _NOTHING = Raw(b'"code"'), Raw(b"null")
_counter: ContextVar[Iterator[int]] = ContextVar("counter")


class _Counted(msgspec.Struct):
    """Stops the reading at the limit. msgspec would check a list's length only at its end."""

    def __post_init__(self) -> None:
        if next(_counter.get()) > MAX_CELLS:
            raise ValueError(f"it has more than the limit of {MAX_CELLS:,} cells")


class _Cell(_Counted):
    cell_type: Raw
    source: Raw = _NOTHING
    input: Raw = _NOTHING  # Before format 4.


class _Worksheet(_Counted):
    cells: list[_Cell]


class _Notebook(msgspec.Struct):
    nbformat: int
    cells: list[_Cell] | None = None
    worksheets: list[_Worksheet] | None = None  # Before format 4.


def code_cells(name: str, data: bytes) -> dict[int, str]:
    """The text of each cell that holds code, by its number. A text cell starts with %%markdown."""
    try:
        notebook = _read(data)
        old, cells = notebook.nbformat < 4, dict(enumerate(_cells(notebook), start=1))
        code = {
            number: cell.input if old else cell.source
            for number, cell in cells.items()
            if cell.cell_type == _CODE
        }
        prose = {
            number: cell.source
            for number, cell in cells.items()
            if number not in code and _may_hold_an_answer(cell.source)
        }
        if sum(map(len, (code | prose).values())) > MAX_CODE_JSON:
            raise BadInput(f"{name} takes the submission past the limit of 1 MB of code.")
        return {number: _text(source, old) for number, source in code.items()} | {
            number: f"%%markdown\n{_text(source, old)}" for number, source in prose.items()
        }
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        if cause := advice_on_whole(data):
            raise BadInput(f"{name} is not a notebook that can be read. {cause}") from None
        if isinstance(error, json.JSONDecodeError):
            raise BadInput(
                f"{name} is not valid JSON at line {error.lineno}: it is cut short, or not a "
                "notebook."
            ) from None
        raise BadInput(f"{name} is not a notebook that can be read: {error}") from None


def _may_hold_an_answer(source: Raw) -> bool:
    """One key turns a code cell into text. A long text cell holds a picture, and stays unread."""
    return len(source) < MAX_TEXT_CELL and b"def " in bytes(source)


def _read(data: bytes) -> _Notebook:
    try:
        return _decode(memoryview(data)[3:] if data.startswith(codecs.BOM_UTF8) else data)
    except msgspec.ValidationError:
        raise
    except msgspec.DecodeError as error:
        if len(data) > MAX_LOOSE_JSON:
            raise ValueError(
                f"it is cut short, or not valid JSON ({error}). If Jupyter opens it, clear its "
                "outputs and save it again."
            ) from None
    # Jupyter also opens what strict JSON forbids, such as NaN or half an emoji in an output.
    document = json.loads(data, parse_constant=lambda _: None)
    return _decode(json.dumps(document, ensure_ascii=False).encode(errors="replace"))


def _decode(data: bytes | memoryview) -> _Notebook:
    _counter.set(itertools.count(1))
    return msgspec.json.decode(data, type=_Notebook)


def _cells(notebook: _Notebook) -> list[_Cell]:
    match notebook:
        case _Notebook(nbformat=4, cells=list(cells)):
            return cells
        case _Notebook(nbformat=2 | 3, worksheets=list(worksheets)):
            return [cell for worksheet in worksheets for cell in worksheet.cells]
        case _Notebook(nbformat=2 | 3 | 4):
            raise ValueError("it has no list of cells")
    raise ValueError(f"version {notebook.nbformat} of the format is not supported")


def _text(source: Raw, old: bool) -> str:
    lines: str | list[str] = msgspec.json.decode(source, type=str | list[str] | None) or ""
    if isinstance(lines, list):
        without_ends = old and not lines[0].endswith(("\n", "\r"))
        lines = ("\n" if without_ends else "").join(lines)
    return lines.replace("\r\n", "\n").replace("\r", "\n")
