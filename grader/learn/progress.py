"""Which steps have passed and which hints have been seen. Losing this loses no work."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from grader import storage, stored
from grader.course import IN_ALL, Step
from grader.course.workspace import Workspace
from grader.display.console import warn
from grader.results import Feedback, StepResult
from grader.storage import checksum
from grader.upgrades import imports_only

_BLANK: dict[str, Any] = {"passed": "", "hints": 0, "mistake": "", "hinted_mistake": ""}
# What the last check found. Entries of the first release lack these.
_BLANK |= {"checked": "", "uses": {}, "failing": "", "only_slow": False, "cost": 0.0}
_ON_SPEED = (
    "Your answers are right, and what fails is speed. `ladder cost {}` shows how your work grows, "
    "and which lines it goes into."
)


class Hint(NamedTuple):
    heading: str
    text: str
    is_last: bool = False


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

    def record(self, step: Step, used: Mapping[str, bytes], result: StepResult) -> None:
        """Remember how a check went. `used` holds the files that were checked, as they were."""
        marks = {name: checksum(data) for name, data in used.items()}
        own, failing = marks.pop(_own_file(step), "missing"), _failing_function(step, result)
        first = result.failures[0].feedback if result.failures else Feedback("passed")
        entry, kinds = self._load()[step.id], {check.kind for check in result.failures}
        is_on_the_same = failing in ("", entry["failing"] or step.functions[0].name)
        self._update(
            step,
            passed=own if result.passed else "",
            checked=own,
            uses=marks,
            mistake=first.mistake or "",
            failing=failing,
            only_slow=kinds == {"speed"} and first.outcome == "timeout",
            cost=self._times_the_reference(step, result),
            hints=entry["hints"] if is_on_the_same else 0,
        )

    def next_hint(self, step: Step) -> Hint:
        """Give one hint. One on the last result comes first, and only once."""
        entry = self._load()[step.id]
        topic = entry["mistake"] or ("speed" if entry["only_slow"] else "")
        hint = {"speed": _ON_SPEED.format(step.number), **self._course.mistake_hints}.get(topic)
        if hint and topic != entry["hinted_mistake"]:
            self._update(step, hinted_mistake=topic)
            return Hint("About your last result", hint)
        failing = next((f for f in step.functions if f.name == entry["failing"]), None)
        untouched = step.functions[0].hints if not entry["checked"] else ()
        hints = (failing.hints if failing else untouched) or step.hints
        if not hints:
            walk = f"`ladder walk {step.number}` shows your code at work."
            return Hint("No hints", f"This step has none. {walk}")
        if (index := entry["hints"]) >= len(hints):
            way_out = f" `ladder solution {step.number} --give-up` shows the whole answer."
            every = "".join(f"\n\n{n}. {hint}" for n, hint in enumerate(hints, start=1))
            text = f"You have had them all.{way_out if step.solutions() else ''}{every}"
            return Hint("No more hints", text, is_last=True)
        self._update(step, hints=index + 1)
        return Hint(f"Hint {index + 1} of {len(hints)}", hints[index])

    def forget(self, step: Step) -> None:
        self._update(step, **_BLANK)

    def _times_the_reference(self, step: Step, result: StepResult) -> float:
        table = self._course.limits()
        reference = [table[f.name].get(IN_ALL, {}).get("public", 0) for f in step.functions]
        return sum(call.used for call in result.calls) / sum(reference) if all(reference) else 0.0

    def _fingerprint(self, name: str) -> str:
        try:
            return checksum((self._workspace.root / name).read_bytes())
        except OSError:
            return "missing"

    def _update(self, step: Step, **changes: Any) -> None:
        entries = self._load()  # Afresh: `watch` and a notebook may both be running.
        entries[step.id] |= changes
        storage.write(self._path, stored.as_json({"steps": entries}, indent=1))

    def _load(self) -> dict[str, dict[str, Any]]:
        entries = {step.id: dict(_BLANK) for step in self._course.steps}
        try:
            return entries | stored.read(self._path, self._path.read_bytes(), _entries)
        except FileNotFoundError:
            return entries
        except stored.Damaged:
            copy = storage.keep_copy(self._path, self._path.parent)
            self._path.unlink()
            warn(
                f"The progress file was damaged, and is now {copy}. Your code is untouched: "
                "`ladder check all` finds out again which steps pass."
            )
            return entries


def _entries(document: Any) -> dict[str, dict[str, Any]]:
    entries = {step: _BLANK | entry for step, entry in document["steps"].items()}
    if any(type(e[key]) is not type(_BLANK[key]) for e in entries.values() for key in _BLANK):
        raise ValueError
    return entries


def _failing_function(step: Step, result: StepResult) -> str:
    """Name the function that fails first, or else the first that is not written."""
    called = {call.function for check in result.checks for call in check.calls}
    failing = (check.calls[-1].function for check in result.failures if check.calls)
    return next(failing, "") or next((f.name for f in step.functions if f.name not in called), "")
