"""Turns a submission's files into sources, within a limit on the amount of code."""

import re
from collections.abc import Mapping
from dataclasses import replace

from grader.errors import BadInput
from grader.storage import MEGABYTE, decoded
from grader.submission.documents import FENCE, code_blocks, text_of_page
from grader.submission.files import is_document
from grader.submission.notebook import parse_notebook, parse_script
from grader.submission.source import Source, Tier

MAX_CODE_SIZE = MEGABYTE  # Parsing takes about a hundred times a file's size in memory.
_NOTEBOOK = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"(cells|metadata|nbformat\w*|worksheets)"')
_SCRIPT = re.compile(rb"(?m)^(def|class) ")  # No line of JSON starts like this.


def read_sources(files: Mapping[str, bytes]) -> tuple[list[Source], dict[str, str]]:
    """The files that can be read, and the cause for each of the others, by name."""
    sources: list[Source] = []
    problems: dict[str, str] = {}
    room = MAX_CODE_SIZE
    for name in sorted(files, key=lambda name: (_tier(name, files[name]), len(files[name]), name)):
        try:
            source = _read(name, files[name], room)
        except BadInput as problem:
            problems[name] = str(problem)
        else:
            room -= sum(len(cell.text) for cell in source.cells)
            sources.append(source)
    return sorted(sources, key=lambda source: source.name), problems


def _tier(name: str, data: bytes) -> Tier:
    if not is_document(name):
        is_other = _SCRIPT.search(data) if name.endswith(".ipynb") else _NOTEBOOK.match(data)
        return Tier.MISSAVED if is_other else Tier.CODE
    if _NOTEBOOK.match(data) or re.search(r"(?i)\.py|text\.html$", name):
        return Tier.MISSAVED
    return Tier.README if "readme" in name.lower() else Tier.DOCUMENT


def _read(name: str, data: bytes, room: int) -> Source:
    if not data.strip():
        raise BadInput(f"{name} is empty.")
    tier = _tier(name, data)
    if _NOTEBOOK.match(data) or name.endswith(".ipynb") and tier == Tier.CODE:
        from grader.submission.notebook_file import code_cells  # Its library is slow to load.

        cells = code_cells(name, data)
        _check_size(name, sum(map(len, cells.values())), room)
        return replace(parse_notebook(name, cells), tier=tier)
    _check_size(name, len(data), room)
    text = decoded(name, data)
    if tier == Tier.CODE:
        script = parse_script(name, text)
        if not (script.cells[0].error and _starts_in_markdown(text)):
            return script
    if name.lower().endswith((".html", ".htm")):
        text = text_of_page(text)
    return Source(name, code_blocks(name, text), tier=max(tier, Tier.MISSAVED))


def _starts_in_markdown(text: str) -> bool:
    """A fence that comes after a triple quote may be only an example in a docstring."""
    return bool(FENCE.search(re.split("\"\"\"|'''", text, maxsplit=1)[0]))


def _check_size(name: str, size: int, room: int) -> None:
    if size > room:
        raise BadInput(f"{name} takes the submission past the limit of 1 MB of code.")
