"""The course as the page needs it before any Python has loaded: its steps, stubs and lessons."""

import tempfile
from collections.abc import Container, Iterator
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt

from grader.course import Course, Step
from grader.course.lessons import Code, Command, Practice, Predict, Prose, YourTurn, parts_of
from grader.course.workspace import Workspace
from grader.site.cells import cells_run
from grader.site.pieces import PANELS, piece, with_buttons
from grader.site.task import given_files, task_in
from grader.storage import read_text
from grader.tutor.replay.reference import race

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


def contents_of(course: Course, name: str, marked: Container[str]) -> dict[str, Any]:
    """Give it in the shape of `Course` in web/messages.ts."""
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(Path(folder), course)
        steps = [_step(workspace, step) | {"isMarked": step.id in marked} for step in course.steps]
    return {"name": name, "brief": _html(course.brief), "steps": steps}


def _step(workspace: Workspace, step: Step) -> dict[str, Any]:
    stub = read_text(step.stub, 1)
    own = {"id": step.id, "number": step.number, "title": step.title, "file": step.file}
    own |= {"hasHints": step.has_hints}
    task = piece("task", step=step, sections=task_in(stub), files=given_files(step))
    lesson = list(_lesson(workspace, step)) if step.lesson.exists() else []
    return own | {"isCore": step.core, "stub": stub, "task": task, "lesson": lesson}


def _lesson(workspace: Workspace, step: Step) -> Iterator[dict[str, Any]]:
    parts = parts_of(step)
    outputs = cells_run(workspace, [part.text for part in parts if isinstance(part, Code)])
    for part in parts:
        match part:
            case Prose(text):
                yield {"kind": "text", "html": _html(text)}
            case Code(text):
                yield {"kind": "cell", "code": text, "html": next(outputs)}
            case Command(_, "race", [begin, end]):
                yield {"kind": "text", "html": piece("race", tallies=race(begin, end))}
            case Command(_, action, [_, *words]) if action in PANELS:
                (panel, label), typed = PANELS[action], " ".join(words)
                label = f"{label}: {typed}" if typed else f"Open {label}"
                yield {"kind": "command", "panel": panel, "label": label, "typed": typed}
            case Predict(number, answer):
                yield {"kind": "predict", "html": _html(answer), "number": number}
            case Practice(number, _, starter):
                html = _html(part.answer)
                yield {"kind": "practice", "code": starter, "html": html, "number": number}
            case YourTurn():
                yield {"kind": "answer"}


def _html(markdown: str) -> str:
    return with_buttons(_MARKDOWN.render(markdown))
