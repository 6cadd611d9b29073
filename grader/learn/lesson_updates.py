"""Brings a workspace's notebooks up to date, and keeps those that the learner has changed."""

import json
from collections.abc import Iterator
from pathlib import Path

from grader import storage
from grader.course import Step
from grader.course.notebooks import joined, notebook_of, stamp_of
from grader.course.workspace import Workspace
from grader.storage import checksum
from grader.upgrades import is_from_the_first_release


def outdated(workspace: Workspace) -> list[Step]:
    steps = () if workspace.is_clone else workspace.course.steps
    return [step for step in steps if not _up_to_date(workspace, step)]


def update_lessons(workspace: Workspace) -> Iterator[str]:
    return (_update(workspace, step) for step in outdated(workspace))


def current_lesson(workspace: Workspace, step: Step) -> tuple[Path, str]:
    """Give the notebook to open, which is made or updated if need be, and what was done."""
    if not workspace.lesson(step).exists():
        workspace.fill()
    done = _update(workspace, step) if step in outdated(workspace) else ""
    return _up_to_date(workspace, step) or workspace.lesson(step), done


def _update(workspace: Workspace, step: Step) -> str:
    path, new = workspace.lesson(step), notebook_of(step)
    cells, stamp = _read(path.read_bytes()) if path.exists() else (b"", checksum(b""))
    if checksum(cells) == stamp or is_from_the_first_release(cells):
        workspace.save(path, new)  # It may have outputs, so even this one is kept in backups.
        return f"{workspace.shown(path)} is now the new lesson."
    storage.write(beside := _beside(workspace, step), new)
    return (
        f"You have changed {workspace.shown(path)}, so it stays. The new lesson is {beside.name}."
    )


def _up_to_date(workspace: Workspace, step: Step) -> Path | None:
    own, beside = workspace.lesson(step), _beside(workspace, step)
    if own.exists() and _read(own.read_bytes())[1] == stamp_of(step):
        return own
    return beside if beside.exists() else None


def _beside(workspace: Workspace, step: Step) -> Path:
    version = stamp_of(step)[:4]
    return workspace.lesson(step).with_name(f"{step.module}-new-{version}.ipynb")


def _read(data: bytes) -> tuple[bytes, str]:
    """A notebook's cells, and the checksum that they had when it was handed out."""
    try:
        notebook = json.loads(data)
        stamp = str(notebook["metadata"].get("ladder", {}).get("cells", ""))
        return joined("".join(cell["source"]) for cell in notebook["cells"]), stamp
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return data, ""
