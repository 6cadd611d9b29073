"""Reads a notebook's code cells. Ids, tags and stored outputs play no part."""

import ast
import re
import sys

from grader.submission.source import Cell, Source, parse_cell

_CELL_MAGIC = re.compile(r"\A((?:[ \t]*(?:#.*)?\n)*[ \t]*)%%(\w+)(.*)")
_WRITING_MAGICS = ("writefile", "file")
_PYTHON_MAGICS = ("answer", "time", "timeit", "prun", "capture", *_WRITING_MAGICS)
# How Colab, and how nbconvert, write a cell with such a magic into a .py file.
_COMMENTED = re.compile(
    rf"^# %%(?:{'|'.join(_PYTHON_MAGICS)})\b.*\n((?:#(?: .*)?(?:\n|\Z))+)", re.M
)
_QUOTED = re.compile(r"^get_ipython\(\)\.run_cell_magic(\(.*\))$", re.M)
_MAGIC_LINE = re.compile(r"(?m)^([ \t]*)(?![ \t])(?:[!%?,;/].*|[^#\n=]*=[ \t]*[!%].*|[^#\n]*\?)$")
_MANY_MAGICS = 10  # IPython reads the whole cell again for each one.


def parse_script(name: str, text: str) -> Source:
    """A .py file, which may have been a notebook once."""
    if "Commented out IPython magic" in text:
        text = _COMMENTED.sub(lambda cell: "#\n" + re.sub(r"(?m)^# ?", "", cell[1]), text)
    text = _QUOTED.sub(_unquoted, text)
    has_magics = re.search(r"(?m)^[ \t]*[!%]", text)
    return Source(name, (_parse(name, text) if has_magics else parse_cell(name, text),))


def _unquoted(call: re.Match[str]) -> str:
    try:
        magic, _, body = ast.literal_eval(call[1])
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return call[0]
    return str(body) if magic in _PYTHON_MAGICS else call[0]


def parse_notebook(name: str, texts: dict[int, str]) -> Source:
    cells: list[Cell] = []
    skipped: list[Cell] = []
    written: dict[str, list[Cell]] = {}
    is_a_lesson = any("load_ext grader.notebook" in text for text in texts.values())
    for number, text in texts.items():
        label, file = f"{name}, cell {number}", ""
        text = re.sub(r"(?m)^(?=draw\(.*\)$)", "# ", text) if is_a_lesson else text  # Ours.
        while (magic := _CELL_MAGIC.match(text)) and magic[2] in _PYTHON_MAGICS:
            text = f"{magic[1]}#{text[magic.end() :]}"  # A comment keeps the lines' numbers.
            if magic[2] in _WRITING_MAGICS:
                file = magic[3].strip().rpartition(" ")[2].strip("\"'")
        if magic or file and not file.endswith(".py"):
            skipped.append(Cell(label, text))
            continue
        cells.append(_parse(label, text))
        if file:
            written.setdefault(file, []).append(cells[-1])
    files = tuple(Source(file, tuple(parts)) for file, parts in written.items())
    return Source(name, tuple(cells), files, tuple(skipped))


def _parse(label: str, text: str) -> Cell:
    plain = parse_cell(label, text)
    if not plain.error:
        return plain
    without_magics, magics = _MAGIC_LINE.subn(r"\1pass", text)
    if magics > _MANY_MAGICS or sys.platform == "emscripten":  # A browser has no IPython.
        return plain if (cell := parse_cell(label, without_magics)).error else cell
    from IPython.core.inputtransformer2 import TransformerManager

    try:
        cell = parse_cell(label, TransformerManager().transform_cell(text))
    except (SyntaxError, ValueError, RuntimeError, IndexError):
        return plain
    return plain if cell.error else cell
