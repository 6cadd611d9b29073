"""Writes a lesson as a Jupyter notebook."""

import sys
from collections.abc import Iterable

from grader.course import Step
from grader.course.lessons import Code, Command, Part, Practice, Predict, Prose, parts_of
from grader.storage import checksum, read_text

_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
_HOW_TO_RUN = (
    "To run a grey *cell* of code, click in it and press Shift+Enter. Begin with this one, which "
    "shows nothing: it connects the notebook to the kit."
)
MY_ANSWER = "My answer: "


def notebook_of(step: Step) -> str:
    """Write the lesson as a notebook, with its stamp in the metadata."""
    # With Jupyter installed, jsonschema would spend 2 s on a grammar that no notebook needs.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    import nbformat  # It takes longer to load than most commands take to run.
    from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

    cells = [
        new_code_cell(cell.text, id=f"cell-{n}")
        if isinstance(cell, Code)
        else new_markdown_cell(cell.text, id=f"cell-{n}")
        for n, cell in enumerate(_cells_of(step), start=1)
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


def _cells_of(step: Step) -> list[Prose | Code]:
    title, *rest = (cell for part in parts_of(step) for cell in _as_cells(step, part))
    return [title, Prose(_HOW_TO_RUN), Code("%reload_ext grader.notebook"), *rest]


def _as_cells(step: Step, part: Part) -> list[Prose | Code]:
    match part:
        case Prose() | Code():
            return [part]
        case Command():
            return [Code(part.text)]
        case Predict():
            return [Code(f"%%predict {step.number} {part.number}\n{MY_ANSWER}")]
        case Practice():
            return [Code(f"%%practice {step.number} {part.number}\n{part.starter}")]
    how = (
        f"Write it in the cell below, and run that. Its first line saves it as "
        f"`exercises/{step.file}` and checks it. Afterwards any cell can call your function, and "
        "an endless loop in it does no harm."
    )
    stub = read_text(step.stub, megabytes=1).rstrip()
    hint: list[Prose | Code] = [
        Prose("Stuck? Take the `#` off and run this cell. Each run gives one more hint."),
        Code(f"# %ladder hint {step.number}"),
    ]
    return [Prose(how), Code(f"%%answer {step.number}\n{stub}"), *(hint if step.has_hints else [])]
