"""What the steps that ask for a shortest route have in common."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from grader.checks.cases import Symptom
from grader.checks.rules import Attempt, Case, Rules
from grader.text import arrows


class Probes(NamedTuple):
    """Tiny cases, grouped by shape. An author's own `Mistake` may try the code on them."""

    chains: Sequence[Case]  # One route and nothing else.
    forks: Sequence[Case]  # Dead ends, but no cycle.
    rings: Sequence[Case]  # A short way round and a long one.
    lonely: Sequence[Case]  # No route, and nowhere to go.
    loops: Sequence[Case]  # No route, and room to go round in circles.
    dead_paths: Sequence[Case] = ()  # No route, and no cycle: only a way there and back.
    cycles: Sequence[Case] = ()  # No route, and a cycle.
    straight: Sequence[Case] = ()  # Each move gets nearer to the goal.
    detours: Sequence[Case] = ()  # The only route first leads away from it.


class RouteRules(Rules):
    nothing: Any = 0  # The answer when there is no route.
    unit = "words"  # What is counted.
    counts_start = True  # Is the answer 1, and not 0, at the start?
    noun = "ladder"  # What a route is called.

    @abstractmethod
    def route(self, *args: Any) -> Sequence[object]:
        """One shortest route, or an empty one."""

    @property
    @abstractmethod
    def probes(self) -> Probes: ...

    @property
    def dead_ends(self) -> Sequence[Case]:
        return [*self.probes.dead_paths, *self.probes.cycles]

    def solve(self, *args: Any) -> Any:
        moves = self.length(*args)
        return self.nothing if moves is None else moves + self.counts_start

    def length(self, *args: Any) -> int | None:
        """The moves that count, on a shortest route."""
        return len(route) - 1 if (route := self.route(*args)) else None

    def objection(self, case: Case, answer: Any) -> str:
        if case.expected == self.nothing:
            return f"expected {self.nothing}: {self.why_not(*case.args)}"
        return f"expected {case.expected}:  {arrows(self.route(*case.args))}"

    def why_not(self, *args: Any) -> str:
        return f"there is no {self.noun}"

    def size(self, answer: Any) -> int | None:
        """The length that an answer claims, if it claims one."""
        return answer if type(answer) is int and answer != self.nothing else None

    def excess(self, attempt: Attempt) -> int | None:
        """By how much an answer is too long, where there is a route and it claims one."""
        claimed, true = self.size(attempt.answer), self.size(attempt.case.expected)
        return None if claimed is None or true is None else claimed - true

    def symptom(self, attempt: Attempt) -> Symptom:
        no_route = self.nothing, None, -1, float("inf"), *([0] if self.counts_start else [])
        if self.size(attempt.case.expected) is not None and attempt.answer in no_route:
            return "gave up"
        return "too long" if (self.excess(attempt) or 0) > 0 else "other"

    def gave_up(self, attempt: Attempt) -> bool:
        return not attempt.right and attempt.returned and attempt.answer == self.nothing
