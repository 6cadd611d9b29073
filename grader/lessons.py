"""Lessons are Markdown, in Jupytext's manner: each ```python block is a cell of code."""

import json
import re
from typing import Any, NamedTuple

from grader.course import Step
from grader.storage import read_text

_CODE = re.compile(r"^```python\n(.*?)\n```$", re.M | re.S)
_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


class Part(NamedTuple):
    is_code: bool
    text: str


def parts_of(step: Step) -> list[Part]:
    """A block that holds only `%%answer` gets the step's stub."""
    answer = f"%%answer {step.number}\n{read_text(step.stub, megabytes=1).rstrip()}"
    parts = [Part(True, "%load_ext grader.notebook")]
    for i, text in enumerate(_CODE.split(read_text(step.lesson, megabytes=1))):
        if i % 2:
            parts.append(Part(True, answer if text.strip() == "%%answer" else text))
        else:
            sections = re.split(r"^(?=## )", text, flags=re.M)
            parts += [Part(False, section.strip()) for section in sections if section.strip()]
    parts[:2] = parts[1::-1]  # The title comes first.
    return parts


def notebook_of(step: Step) -> str:
    cells = [_cell(part, number) for number, part in enumerate(parts_of(step), start=1)]
    metadata = {"kernelspec": _KERNEL, "language_info": {"name": "python"}}
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"


def _cell(part: Part, number: int) -> dict[str, Any]:
    cell = {"id": f"cell-{number}", "metadata": {}, "source": part.text.splitlines(keepends=True)}
    if part.is_code:
        return cell | {"cell_type": "code", "execution_count": None, "outputs": []}
    return cell | {"cell_type": "markdown"}
