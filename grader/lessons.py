"""Lessons are Markdown, in Jupytext's manner: each ```python block is a cell of code."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from grader.checksums import checksum
from grader.course import Step
from grader.errors import BadInput
from grader.storage import read_text

_CODE = re.compile(r"^```python\n(.*?)\n```$", re.M | re.S)
_HIDDEN = re.compile(r"<details><summary>.*?</summary>(.*?)</details>", re.S)
_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
_HOW_TO_RUN = (
    "To run a grey *cell* of code, click in it and press Shift+Enter. Begin with this one, which "
    "shows nothing: it connects the notebook to the kit."
)


class Part(NamedTuple):
    is_code: bool
    text: str


ANSWER = Part(True, "%%answer")  # Where the learner writes.
PREDICT, PRACTICE = "%%predict", "%%practice"
MY_ANSWER = "My answer: "
_INSTEAD = "  #? "


class Practice(NamedTuple):
    """A small exercise. A lesson has it solved, with what the learner gets in a line after `#?`."""

    right: str
    starter: str
    calls: list[str]  # They end it, and must give what they give in the right code.

    @classmethod
    def of(cls, part: Part) -> "Practice":
        code, _, calls = part.text.partition("\n")[2].rpartition("\n\n")
        lines = [line.partition(_INSTEAD) for line in code.rstrip().split("\n")]
        starter = (re.sub(r"\S.*", "", own) + given if given else own for own, _, given in lines)
        return cls("\n".join(own for own, _, _ in lines), "\n".join(starter), calls.split("\n"))

    @property
    def open_lines(self) -> list[int]:
        """The numbers of the lines that the learner must change."""
        pairs = enumerate(zip(self.right.split("\n"), self.starter.split("\n")), start=1)
        return [number for number, (right, given) in pairs if right != given]

    @property
    def answer(self) -> str:
        """The lines that were to be written, in Markdown."""
        right = self.right.split("\n")
        return "; ".join(f"line {n} is `{right[n - 1].strip()}`" for n in self.open_lines)


def numbered(step: Step, magic: str, number: int) -> Part:
    """The lesson's first, second or later part of a kind."""
    parts = [part for part in parts_of(step) if part.is_code and part.text.startswith(magic)]
    if not 0 < number <= len(parts):
        raise BadInput("This lesson has changed since. `ladder init --update` gets the new one.")
    return parts[number - 1]


def parts_of(step: Step) -> list[Part]:
    parts = []
    for i, text in enumerate(_CODE.split(_text_of(step))):
        sections = [text] if i % 2 else re.split(r"^(?=## )", text, flags=re.M)
        for section in sections:
            pieces = [section] if i % 2 else _HIDDEN.split(section)
            parts += [
                Part(True, f"{PREDICT}\n{piece.strip()}")
                if j % 2
                else Part(bool(i % 2), piece.strip())
                for j, piece in enumerate(pieces)
                if piece.strip()
            ]
    return parts


def _text_of(step: Step) -> str:
    """A step needs no lesson, and a lesson need not say where the answer goes."""
    text = read_text(step.lesson, megabytes=1) if step.lesson.exists() else ""
    text = text.strip() or f"# {step.heading}\n\nThe task is at the top of `exercises/{step.file}`."
    is_placed = ANSWER.text in _CODE.findall(text)
    return text if is_placed else f"{text}\n\n## Your turn\n\n```python\n{ANSWER.text}\n```"


def notebook_of(step: Step) -> str:
    """Write the lesson as a notebook, with its stamp in the metadata."""
    import nbformat  # It takes longer to load than most commands take to run.
    from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

    cells = [
        new_code_cell(text, id=f"cell-{number}")
        if is_code
        else new_markdown_cell(text, id=f"cell-{number}")
        for number, (is_code, text) in enumerate(_cells_of(step), start=1)
    ]
    metadata = {
        "kernelspec": _KERNEL,
        "language_info": {"name": "python"},
        "ladder": {"cells": stamp_of(step)},
    }
    return f"{nbformat.writes(new_notebook(cells=cells, metadata=metadata))}\n"


def stamp_of(step: Step) -> str:
    """A checksum of the notebook's cells, which tells whether a learner has changed them."""
    return checksum(joined(part.text for part in _cells_of(step)))


def joined(sources: Iterable[str]) -> bytes:
    return "\0".join(sources).encode(errors="replace")


def _cells_of(step: Step) -> list[Part]:
    title, *rest = parts_of(step)
    parts = [title, Part(False, _HOW_TO_RUN), Part(True, "%reload_ext grader.notebook")]
    met: Counter[str] = Counter()
    for part in rest:
        magic = part.text.partition("\n")[0] if part.is_code else ""
        met[magic] += 1
        heading = f"{magic} {step.number} {met[magic]}"
        if magic == PREDICT:
            parts.append(Part(True, f"{heading}\n{MY_ANSWER}"))
        elif magic == PRACTICE:
            parts.append(Part(True, f"{heading}\n{Practice.of(part).starter}"))
        else:
            parts += _your_turn(step) if part == ANSWER else [part]
    return parts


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
