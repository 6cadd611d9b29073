"""Which steps have passed and which hints have been seen. Losing this loses no work."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from grader import storage
from grader.checksums import checksum
from grader.compat.first_release import imports_only
from grader.course import Step
from grader.errors import BadInput
from grader.reports.console import warn
from grader.workspace import Workspace

NO_MORE_HINTS = "No more hints"
FORMAT = 1
_BLANK: dict[str, Any] = {"passed": "", "hints": 0, "mistake": "", "hinted_mistake": ""}
# What the last check found. Entries of the first release lack these.
_BLANK |= {"checked": "", "uses": {}, "failing": "", "only_slow": False, "cost": 0.0}
_ON_SPEED = (
    "Your answers are right, and what fails is speed. `ladder cost {}` shows how your work grows, "
    "and which lines it goes into."
)


class Standing(NamedTuple):
    """How a step did in a check."""

    passed: bool
    mistake: str
    failing: str  # The function that fails first.
    only_slow: bool
    cost: float  # In multiples of the reference solution's work.


def _own_file(step: Step) -> str:
    return f"exercises/{step.file}"


class Progress:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._course = workspace.course
        self._path = workspace.root / ".ladder" / "progress.json"

    def solved(self) -> list[Step]:
        """The steps that have passed, and are unchanged since, with all that they import."""
        entries, solved = self._load(), list[Step]()
        for step in self._course.steps:
            entry = entries[step.id]
            is_old = not entry["checked"]
            if entry["passed"] == self._fingerprint(_own_file(step)) and (
                imports_only(self._workspace.file(step), {other.module for other in solved})
                if is_old
                else self.is_checked(step, entry)
            ):
                solved.append(step)
        return solved

    def is_checked(self, step: Step, entry: dict[str, Any] | None = None) -> bool:
        """Is the last check's result still true?"""
        entry = entry or self._load()[step.id]
        files = {_own_file(step): entry["checked"], **entry["uses"]}
        return all(self._fingerprint(name) == mark for name, mark in files.items())

    @property
    def is_new(self) -> bool:
        return not any(entry["passed"] for entry in self._load().values())

    def cost(self, step: Step) -> float:
        return float(self._load()[step.id]["cost"])

    def current(self, after: Step | None = None) -> Step | None:
        """The first unsolved step, looking round from just after the given one."""
        solved, start = self.solved(), self._course.steps.index(after) + 1 if after else 0
        order = self._course.steps[start:] + self._course.steps[:start]
        return next((step for step in order if step not in solved), None)

    def record(self, step: Step, used: Mapping[str, bytes], standing: Standing) -> None:
        """`used` holds the files that were checked, as they were then."""
        marks = {name: checksum(data) for name, data in used.items()}
        own = marks.pop(_own_file(step), "missing")
        found = standing._asdict() | {"passed": own if standing.passed else ""}
        before = self._load()[step.id]["failing"] or step.functions[0].name
        if standing.failing not in ("", before):
            found["hints"] = 0
        self._update(step, **found, checked=own, uses=marks)

    def next_hint(self, step: Step) -> tuple[str, str]:
        """A heading and a hint. One on the last result comes first, and only once."""
        entry = self._load()[step.id]
        topic = entry["mistake"] or ("speed" if entry["only_slow"] else "")
        hint = {"speed": _ON_SPEED.format(step.number), **self._course.mistake_hints}.get(topic)
        if hint and topic != entry["hinted_mistake"]:
            self._update(step, hinted_mistake=topic)
            return "About your last result", hint
        failing = next((f for f in step.functions if f.name == entry["failing"]), None)
        untouched = step.functions[0].hints if not entry["checked"] else ()
        hints = (failing.hints if failing else untouched) or step.hints
        if not hints:
            return (
                "No hints",
                f"This step has none. `ladder walk {step.number}` shows your code at work.",
            )
        if (index := entry["hints"]) >= len(hints):
            way_out = f" `ladder solution {step.number} --give-up` shows the whole answer."
            every = "".join(f"\n\n{n}. {hint}" for n, hint in enumerate(hints, start=1))
            return (
                NO_MORE_HINTS,
                f"You have had them all.{way_out * bool(step.solutions())}{every}",
            )
        self._update(step, hints=index + 1)
        return f"Hint {index + 1} of {len(hints)}", hints[index]

    def forget(self, step: Step) -> None:
        self._update(step, **_BLANK)

    def _fingerprint(self, name: str) -> str:
        try:
            return checksum((self._workspace.root / name).read_bytes())
        except OSError:
            return "missing"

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
