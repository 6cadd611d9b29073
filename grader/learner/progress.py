"""Which steps have passed and which hints have been seen. Losing this loses no work."""

import json
import zlib
from typing import Any

from grader import storage
from grader.course import Step
from grader.errors import BadInput
from grader.reports.console import warn
from grader.workspace import Workspace

FORMAT = 1
_BLANK: dict[str, Any] = {"passed": "", "hints": 0, "mistake": "", "hinted_mistake": ""}


class Progress:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._course = workspace.course
        self._path = workspace.root / ".ladder" / "progress.json"

    def fingerprint(self, step: Step) -> str:
        try:
            return f"{zlib.crc32(self._workspace.file(step).read_bytes()):08x}"
        except OSError:
            return "missing"

    def solved(self) -> list[Step]:
        """The steps that have passed, and whose files have not changed since."""
        entries = self._load()
        return [s for s in self._course.steps if entries[s.id]["passed"] == self.fingerprint(s)]

    def current(self, after: Step | None = None) -> Step | None:
        """The first unsolved step, looking round from just after the given one."""
        solved, start = self.solved(), self._course.steps.index(after) + 1 if after else 0
        order = self._course.steps[start:] + self._course.steps[:start]
        return next((step for step in order if step not in solved), None)

    def record(self, step: Step, passed: str, mistake: str) -> None:
        """`passed` is the fingerprint of the file that passed, or empty."""
        self._update(step, passed=passed, mistake=mistake)

    def next_hint(self, step: Step) -> tuple[str, str]:
        """A heading and a hint. The one for the last mistake comes first, and only once."""
        entry = self._load()[step.id]
        hint = self._course.mistake_hints.get(entry["mistake"])
        if hint and entry["mistake"] != entry["hinted_mistake"]:
            self._update(step, hinted_mistake=entry["mistake"])
            return "About your last result", hint
        index = entry["hints"] % len(step.hints)
        self._update(step, hints=entry["hints"] + 1)
        return f"Hint {index + 1} of {len(step.hints)}", step.hints[index]

    def forget(self, step: Step) -> None:
        self._update(step, **_BLANK)

    def _update(self, step: Step, **changes: Any) -> None:
        entries = self._load()  # Afresh: `watch` and a notebook may both be running.
        entries[step.id] |= changes
        storage.write(self._path, json.dumps({"format": FORMAT, "steps": entries}, indent=1))

    def _load(self) -> dict[str, dict[str, Any]]:
        entries = {step.id: dict(_BLANK) for step in self._course.steps}
        try:
            stored = json.loads(self._path.read_bytes())
            if stored["format"] > FORMAT:
                raise BadInput(f"{self._path} is from a newer release. Upgrade the kit.")
            read = {step: _BLANK | entry for step, entry in stored["steps"].items()}
            if any(type(e[key]) is not type(_BLANK[key]) for e in read.values() for key in _BLANK):
                raise ValueError
            return entries | read
        except FileNotFoundError:
            return entries
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            copy = storage.keep_copy(self._path, self._path.parent)
            self._path.unlink()
            warn(
                f"The progress file was damaged, and is now {copy}. Your code is untouched: "
                "`ladder check all` finds out again which steps pass."
            )
            return entries
