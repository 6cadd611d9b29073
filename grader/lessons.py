"""Lessons are Markdown, in Jupytext's manner: each ```python block is a cell of code."""

import json
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from grader.course import Step
from grader.handed_out import checksum
from grader.storage import read_text

_CODE = re.compile(r"^```python\n(.*?)\n```$", re.M | re.S)
_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
_HOW_TO_RUN = (
    "To run a grey *cell* of code, click in it and press Shift+Enter. Begin with this one, which "
    "shows nothing: it connects the notebook to the kit."
)


class Part(NamedTuple):
    is_code: bool
    text: str


ANSWER = Part(True, "%%answer")  # Where the learner writes.


def parts_of(step: Step) -> list[Part]:
    parts = []
    for i, text in enumerate(_CODE.split(read_text(step.lesson, megabytes=1))):
        sections = [text] if i % 2 else re.split(r"^(?=## )", text, flags=re.M)
        parts += [Part(bool(i % 2), section.strip()) for section in sections if section.strip()]
    return parts


def notebook_of(step: Step) -> str:
    """Its metadata has a checksum of the cells, which tells whether a learner has changed them."""
    title, *rest = parts_of(step)
    parts = [title, Part(False, _HOW_TO_RUN), Part(True, "%reload_ext grader.notebook")]
    for part in rest:
        parts += _your_turn(step) if part == ANSWER else [part]
    cells = [_cell(part, number) for number, part in enumerate(parts, start=1)]
    stamp = {"cells": checksum(joined(part.text for part in parts))}
    metadata = {"kernelspec": _KERNEL, "language_info": {"name": "python"}, "ladder": stamp}
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"


def joined(sources: Iterable[str]) -> bytes:
    return "\0".join(sources).encode(errors="replace")


def _your_turn(step: Step) -> list[Part]:
    how = (
        f"Write it in the cell below, and run that. Its first line saves it as "
        f"`exercises/{step.file}` and checks it. Afterwards any cell can call your function, and "
        "an endless loop in it does no harm."
    )
    stub = read_text(step.stub, megabytes=1).rstrip()
    return [
        Part(False, how),
        Part(True, f"%%answer {step.number}\n{stub}"),
        Part(False, "Stuck? Take the `#` off and run this cell. Each run gives one more hint."),
        Part(True, f"# %ladder hint {step.number}"),
    ]


def _cell(part: Part, number: int) -> dict[str, Any]:
    cell = {"id": f"cell-{number}", "metadata": {}, "source": part.text.splitlines(keepends=True)}
    if part.is_code:
        return cell | {"cell_type": "code", "execution_count": None, "outputs": []}
    return cell | {"cell_type": "markdown"}
