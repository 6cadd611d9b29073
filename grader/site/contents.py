"""The course as the page needs it before any Python has loaded: its steps, stubs and lessons."""

import shlex
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt

from grader.course import Course, Step
from grader.lessons import ANSWER, PRACTICE, PREDICT, Part, Practice, parts_of
from grader.pictures.reference import race
from grader.site.pieces import PANELS, cells_run, piece, with_buttons
from grader.storage import read_text
from grader.workspace import Workspace

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


def contents_of(course: Course, title: str) -> dict[str, Any]:
    """As `Course` in web/messages.ts."""
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(Path(folder), course)
        steps = [_step(workspace, step) for step in course.steps]
    brief = _html(course.brief)
    return {"title": title, "brief": brief, "steps": steps}


def _step(workspace: Workspace, step: Step) -> dict[str, Any]:
    own = {"id": step.id, "number": step.number, "title": step.title, "file": step.file}
    return own | {"stub": read_text(step.stub, 1), "lesson": list(_lesson(workspace, step))}


def _lesson(workspace: Workspace, step: Step) -> Iterator[dict[str, Any]]:
    parts = parts_of(step)
    cells = [part.text for part in parts if _is_a_cell(part)]
    outputs, practices = iter(cells_run(workspace, cells)), 0
    for part in parts:
        first, _, rest = part.text.partition("\n")
        if not part.is_code:
            yield {"kind": "text", "html": _html(part.text)}
        elif _is_a_cell(part):
            yield {"kind": "cell", "code": part.text, "html": next(outputs)}
        elif part == ANSWER:
            yield {"kind": "answer"}
        elif first == PREDICT:
            yield {"kind": "predict", "html": _html(rest)}
        elif first == PRACTICE:
            practice, practices = Practice.of(part), practices + 1
            shown = {"html": _html(practice.answer), "number": practices}
            yield {"kind": "practice", "code": practice.starter, **shown}
        else:
            yield from _command(shlex.split(first)[1:])


def _command(words: list[str]) -> Iterator[dict[str, Any]]:
    match words:
        case ["race", begin, end]:
            yield {"kind": "text", "html": piece("race", tallies=race(begin, end))}
        case [action, _, *typed] if action in PANELS:
            panel, label = PANELS[action]
            label = f"{label}: {shlex.join(typed)}" if typed else f"Open {label}"
            yield {"kind": "command", "panel": panel, "label": label, "typed": shlex.join(typed)}


def _is_a_cell(part: Part) -> bool:
    return part.is_code and (not part.text.startswith("%") or part.text.startswith("%%after"))


def _html(markdown: str) -> str:
    return with_buttons(_MARKDOWN.render(markdown))
