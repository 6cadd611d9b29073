"""Saves a notebook's cell as a step's file, but never over work that the cell has not seen."""

import difflib
import json
from pathlib import Path
from typing import Any, NamedTuple

from grader import storage
from grader.checksums import text_checksum
from grader.course import Step
from grader.workspace import Workspace

FORMAT = 1
REMEMBERED = 200  # Versions of one cell.


class Conflict(NamedTuple):
    why: str
    difference: list[str]
    version: str  # Of the file. Naming it gives leave to replace that version, and no other.


def version_of(code: bytes) -> str:
    return text_checksum(code.rstrip())[:6]


def save_cell(
    workspace: Workspace, step: Step, cell: str, text: str, replace: str = ""
) -> str | Conflict:
    """`cell` tells one cell from another. Returns what was done, or why nothing was."""
    path, name, code = workspace.file(step), f"exercises/{step.file}", text.encode(errors="replace")
    history = _load(workspace)
    saved: list[str] = history.setdefault(step.id, {}).setdefault(cell, [])
    old = path.read_bytes() if path.exists() else code
    is_fresh = step.is_stub(old) and not saved
    if version_of(old) not in (version_of(code), replace) and not is_fresh:
        if saved[-1:] != [version_of(old)]:
            since = "has changed since this cell last saved it" if saved else "has other work in it"
            return _conflict(f"{name} {since}.", name, old, text)
        if version_of(code) in saved:  # The notebook may have been closed without saving.
            return _conflict(f"This cell is an earlier version of {name}.", name, old, text)
    copy = workspace.save(path, code)
    saved[:] = [*(v for v in saved if v != version_of(code)), version_of(code)][-REMEMBERED:]
    storage.write(_path(workspace), json.dumps({"format": FORMAT, "steps": history}))
    kept = f" The old version is backups/{copy.name}." if copy and not step.is_stub(old) else ""
    return f"Saved to {name}.{kept}"


def _conflict(why: str, name: str, old: bytes, text: str) -> Conflict:
    lines = (code.rstrip().splitlines() for code in (old.decode(errors="replace"), text))
    difference = difflib.unified_diff(next(lines), next(lines), name, "this cell", lineterm="", n=2)
    return Conflict(why, list(difference), version_of(old))


def _path(workspace: Workspace) -> Path:
    return workspace.root / ".ladder" / "cells.json"


def _load(workspace: Workspace) -> dict[str, Any]:
    """Without it, a cell only asks once more before it replaces anything."""
    try:
        stored = json.loads(_path(workspace).read_bytes())
        steps = stored["steps"] if stored["format"] == FORMAT else {}
        return {step: {c: list(v) for c, v in cells.items()} for step, cells in steps.items()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return {}
