"""Reads a notebook's code cells. Ids, tags and stored outputs play no part."""

import re

from grader.submission.source import Cell, Source, parse_cell

_CELL_MAGIC = re.compile(r"\A((?:[ \t]*(?:#.*)?\n)*[ \t]*)%%(\w+)(.*)")
_WRITING_MAGICS = ("writefile", "file")
_PYTHON_MAGICS = ("answer", "time", "capture", *_WRITING_MAGICS)


def parse_notebook(name: str, texts: dict[int, str]) -> Source:
    cells: list[Cell] = []
    written: dict[str, list[Cell]] = {}
    for number, text in texts.items():
        file = ""
        while (magic := _CELL_MAGIC.match(text)) and magic[2] in _PYTHON_MAGICS:
            text = f"{magic[1]}#{text[magic.end() :]}"  # A comment keeps the lines' numbers.
            if magic[2] in _WRITING_MAGICS:
                file = magic[3].strip().rpartition(" ")[2].strip("\"'")
        if magic or file and not file.endswith(".py"):
            continue
        cells.append(_parse(f"{name}, cell {number}", text))
        if file:
            written.setdefault(file, []).append(cells[-1])
    files = tuple(Source(file, tuple(parts)) for file, parts in written.items())
    return Source(name, tuple(cells), files)


def _parse(label: str, text: str) -> Cell:
    plain = parse_cell(label, text)
    if not plain.error:
        return plain
    from IPython.core.inputtransformer2 import TransformerManager

    try:
        cell = parse_cell(label, TransformerManager().transform_cell(text))
    except (SyntaxError, ValueError, RuntimeError, IndexError):
        return plain
    return plain if cell.error else cell
