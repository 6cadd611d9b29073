"""Saves a notebook's cell as a step's file, but never over work that the cell has not seen."""

import difflib
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from grader import storage, stored
from grader.course import Step
from grader.course.workspace import Workspace
from grader.errors import BadInput
from grader.storage import text_checksum

REMEMBERED = 200  # Versions of one cell.
_last_sitting: dict[tuple[Path, str], str] = {}  # In which each cell last saved.


class Conflict(NamedTuple):
    why: str
    difference: list[str]
    version: str  # Of the file. Naming it gives leave to replace that version, once.


def version_of(code: bytes) -> str:
    return text_checksum(code.rstrip())[:6]


def replace_token(workspace: Workspace, step: Step) -> str:
    """What a cell must name to replace the file as it is now. Any save from a cell outdates it."""
    path, saves = workspace.file(step), _load(workspace)["saves"].get(step.id, 0)
    return version_of(f"{saves}\n".encode() + (path.read_bytes() if path.exists() else b""))


def save_cell(
    workspace: Workspace, step: Step, cell: str, text: str, replace: str = "", sitting: str = ""
) -> str | Conflict:
    """Returns what was done, or why nothing was.

    `cell` tells one cell from another, and `sitting` one opening of the notebook from the next.
    """
    path, name, code = workspace.file(step), f"exercises/{step.file}", text.encode(errors="replace")
    history, token = _load(workspace), replace_token(workspace, step)
    saved: list[str] = history["steps"].setdefault(step.id, {}).setdefault(cell, [])
    old = path.read_bytes() if path.exists() else code
    is_fresh = step.is_stub(old) and not saved
    if version_of(old) != version_of(code) and replace != token and not is_fresh:
        if saved[-1:] != [version_of(old)]:
            since = "has changed since this cell last saved it" if saved else "has other work in it"
            return _conflict(f"{name} {since}.", name, old, text, token)
        # In one sitting that is an undo. Otherwise the notebook may have been closed unsaved.
        if version_of(code) in saved and _last_sitting.get((path, cell)) != sitting:
            return _conflict(f"This cell is an earlier version of {name}.", name, old, text, token)
    copy = workspace.save(path, code)
    saved[:] = [*(v for v in saved if v != version_of(code)), version_of(code)][-REMEMBERED:]
    history["saves"][step.id] = history["saves"].get(step.id, 0) + 1
    storage.write(_path(workspace), stored.as_json(history))
    _last_sitting[path, cell] = sitting
    kept = f" The old version is backups/{copy.name}." if copy and not step.is_stub(old) else ""
    return f"Saved to {name}.{kept}"


def _conflict(why: str, name: str, old: bytes, text: str, token: str) -> Conflict:
    lines = (code.rstrip().splitlines() for code in (old.decode(errors="replace"), text))
    difference = difflib.unified_diff(next(lines), next(lines), name, "this cell", lineterm="", n=2)
    return Conflict(why, list(difference), token)


def _path(workspace: Workspace) -> Path:
    return workspace.root / ".ladder" / "cells.json"


def _load(workspace: Workspace) -> dict[str, Any]:
    """Without it, a cell only asks once more before it replaces anything."""

    def history(document: Any) -> dict[str, Any]:
        steps, saves = document["steps"].items(), document.get("saves", {}).items()
        versions = {step: {c: list(v) for c, v in cells.items()} for step, cells in steps}
        return {"steps": versions, "saves": {step: int(number) for step, number in saves}}

    with suppress(OSError, BadInput):
        return stored.read("", _path(workspace).read_bytes(), history)
    return {"steps": {}, "saves": {}}
