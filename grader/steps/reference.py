"""A function's reference solution, as the source of right answers.

It runs in the engine, as a learner's code does. A learners' pack has no solutions, and holds in
their place what they gave on the public cases.
"""

import hashlib
from functools import cached_property
from pathlib import Path
from typing import Any

from grader import stored
from grader.course import Course, Step
from grader.engine.call import SECOND, ExactCall, Limit, Reply
from grader.engine.guest import plain
from grader.engine.runner import NotLoaded, Runner
from grader.errors import BadInput
from grader.steps.cases import Args, NoAnswer
from grader.submission.answers import Submission
from grader.submission.program import runner_for

LIMIT = Limit(2 * SECOND, 100_000)


class Reference:
    def __init__(self, course: Course, step: Step, function: str) -> None:
        self._course, self.step, self.function = course, step, function
        self.file = f"expected/{function}.json"  # Where a pack keeps its answers.

    @cached_property
    def tested(self) -> list[Args]:
        """The inputs of the plain public tests. A worker fills it in, by running those."""
        return [tuple(map(_decoded, args)) for args in self._known["tested"]]

    def answer(self, args: Args) -> Any:
        outcome = self._outcome(args)
        return _decoded(outcome["value"]) if "value" in outcome else NoAnswer(**outcome)

    def cost(self, args: Args) -> int:
        """The instructions that the costliest of the solutions takes, or 0 if it is not known."""
        outcome = self._outcome(args)
        if "value" in outcome and "cost" not in outcome and self._runners:
            outcome["cost"] = max(_run(runner, args).cost for runner in self._runners)
        return int(outcome.get("cost", 0))

    def as_stored(self) -> str:
        """All that has been asked of it so far, for a pack."""
        tested = [list(map(plain.encode, args)) for args in self.tested]
        outcomes = dict(sorted(self._known["outcomes"].items()))
        return stored.as_json({"tested": tested, "outcomes": outcomes})

    def _outcome(self, args: Args) -> dict[str, Any]:
        outcomes = self._known["outcomes"]
        key = hashlib.sha256(repr(_in_order(args)).encode()).hexdigest()[:16]
        if key not in outcomes and self._runners:
            outcomes[key] = _as_outcome(_run(self._runners[0], args))
        return outcomes.get(key) or {"happened": ""}

    @cached_property
    def _known(self) -> dict[str, Any]:
        if not (path := self.step.root / self.file).exists() or self.step.solutions():
            return {"tested": [], "outcomes": {}}
        return stored.read(path, path.read_bytes(), dict, "Unzip the pack again.")

    @cached_property
    def _runners(self) -> list[Runner]:
        return list(map(self._runner, self.step.solutions()))

    def _runner(self, path: Path) -> Runner:
        submission = Submission(self._course, {f"solutions/{path.name}": path.read_bytes()})
        answer = submission.answers.get(self.function)
        if not answer or answer.error:
            raise BadInput(answer and answer.error or f"{path} does not define {self.function}.")
        return runner_for(submission, self.function)


def _run(runner: Runner, args: Args) -> Reply:
    try:
        return runner.run(ExactCall(args), LIMIT)
    except NotLoaded:
        raise BadInput("The reference solution cannot be loaded.") from None
    finally:
        runner.reset()


def _as_outcome(reply: Reply) -> dict[str, Any]:
    if reply.ending == "returned":
        return {"value": plain.encode(reply.value)}
    if not (error := reply.error):
        return {"happened": "does not finish within its limits"}
    place = "".join(f" on line {line} of {label}" for label, line in error.stack[-1:])
    return {"happened": f"raises {error.type}", "where": place, "error": error.type}


def _decoded(data: object) -> Any:
    return plain.decode(data, exact=True)


def _in_order(value: Any) -> Any:
    """The value with its sets sorted, since their order differs from one Python to the next."""
    if isinstance(value, set | frozenset):
        return {"set": sorted(map(_in_order, value), key=repr)}
    if isinstance(value, dict):
        return {"dict": list(map(_in_order, value.items()))}
    return (
        [type(value).__name__, *map(_in_order, value)] if isinstance(value, list | tuple) else value
    )
