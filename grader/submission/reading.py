"""Turns a submission's files into sources, within a limit on the amount of code."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from grader.engine.machine import UnfitMachine
from grader.errors import BadInput
from grader.storage import MEGABYTE, decoded
from grader.submission.documents import FENCE, code_blocks, text_of_page
from grader.submission.files import is_document
from grader.submission.notebook_cells import parse_notebook, parse_script
from grader.submission.source import Source, Tier

MAX_CODE_SIZE = MEGABYTE  # Parsing takes about a hundred times a file's size in memory.
MAX_CELLS = 1_000  # Of code. Each is compiled in an instance of its own.
MAX_STATEMENTS = 3_000  # At the top level. Each is run again for every check.
_NOTEBOOK = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"(cells|metadata|nbformat\w*|worksheets)"')
_SCRIPT = re.compile(rb"(?m)^(def|class) ")  # No line of JSON starts like this.


@dataclass
class _Room:
    """What is left of a submission's limits."""

    size: int = MAX_CODE_SIZE
    cells: int = MAX_CELLS
    statements: int = MAX_STATEMENTS

    def require(self, name: str, size: int = 0, cells: int = 0, statements: int = 0) -> None:
        for is_past, limit in (
            (size > self.size, "1 MB of code"),
            (cells > self.cells, f"{MAX_CELLS:,} cells of code"),
            (statements > self.statements, f"{MAX_STATEMENTS:,} top-level statements"),
        ):
            if is_past:
                raise BadInput(f"{name} takes the submission past the limit of {limit}.")

    def take(self, source: Source) -> None:
        # The size counts even if the file is now refused, since it has been parsed.
        self.size = max(0, self.size - sum(len(cell.text) for cell in source.cells))
        self.require(source.name, cells=len(source.cells), statements=len(source.statements))
        self.cells -= len(source.cells)
        self.statements -= len(source.statements)


def read_sources(files: Mapping[str, bytes]) -> tuple[list[Source], dict[str, str]]:
    """The files that can be read, and the cause for each of the others, by name."""
    sources: list[Source] = []
    problems: dict[str, str] = {}
    room = _Room()
    for name in sorted(files, key=lambda name: (_tier(name, files[name]), len(files[name]), name)):
        try:
            source = _read(name, files[name], room)
            room.take(source)
        except UnfitMachine:
            raise
        except BadInput as problem:
            problems[name] = str(problem)
        else:
            sources.append(source)
    return sorted(sources, key=lambda source: source.name), problems


def _tier(name: str, data: bytes) -> Tier:
    if not is_document(name):
        is_other = _SCRIPT.search(data) if name.endswith(".ipynb") else _NOTEBOOK.match(data)
        return Tier.MISSAVED if is_other else Tier.CODE
    if _NOTEBOOK.match(data) or re.search(r"(?i)\.py|text\.html$", name):
        return Tier.MISSAVED
    return Tier.README if "readme" in name.lower() else Tier.DOCUMENT


def _read(name: str, data: bytes, room: _Room) -> Source:
    if not data.strip():
        raise BadInput(f"{name} is empty.")
    tier = _tier(name, data)
    if _NOTEBOOK.match(data) or name.endswith(".ipynb") and tier == Tier.CODE:
        from grader.submission.notebook_file import code_cells  # Its library is slow to load.

        cells = {number: text for number, text in code_cells(name, data).items() if text.strip()}
        room.require(name, sum(map(len, cells.values())), len(cells))
        return replace(parse_notebook(name, cells), tier=tier)
    room.require(name, len(data))
    text = decoded(name, data)
    if tier == Tier.CODE:
        script = parse_script(name, text)
        if not (script.cells[0].error and _starts_in_markdown(text)):
            return script
    if name.lower().endswith((".html", ".htm")):
        text = text_of_page(text)
    room.require(name, cells=len(FENCE.findall(text)) // 2)
    return Source(name, code_blocks(name, text), tier=max(tier, Tier.MISSAVED))


def _starts_in_markdown(text: str) -> bool:
    """A fence that comes after a triple quote may be only an example in a docstring."""
    return bool(FENCE.search(re.split("\"\"\"|'''", text, maxsplit=1)[0]))
