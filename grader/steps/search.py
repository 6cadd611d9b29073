"""The rules of a step whose answer is a shortest route. All follows from what it declares."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Any

from grader.steps import sketches
from grader.steps.case_sources import FromSketches, Probes
from grader.steps.cases import Attempt, Case, Symptom
from grader.steps.declared import check
from grader.steps.models import Model
from grader.steps.move_models import move_models
from grader.steps.named_problem import Atoms, NamedProblem, named, node_in
from grader.steps.problem import Problem
from grader.steps.route_models import length_models, no_route_models
from grader.steps.rules import Mistake, Rules
from grader.steps.sketches import Sketch


class SearchRules(Rules):
    """The rules of a search. The answers, the picture and the mistakes follow from `problem`.

    Its cases come from `inputs`; or, if its graph can be given any shape, from `write`.
    """

    nothing: Any = 0  # The answer when there is no route.
    unit = "words"  # What is counted.
    counts_start = True  # Is the answer 1, and not 0, at the start?
    noun = "route"  # What a route is called.
    legend = ""  # Says what a sign in `name` means.
    own_mistakes: Sequence[Mistake] = ()  # They are tried before the common ones.

    def __init__(self) -> None:
        self.mistakes = [*self.own_mistakes, *self.mistakes]

    @abstractmethod
    def problem(self, *args: Any, **kwargs: Any) -> Problem[Any]:
        """The starts, goals and moves that these arguments mean."""

    def name(self, node: Any) -> str:
        """What messages and pictures call a node."""
        return str(node)

    def why_illegal(self, name: str, *args: Any) -> str:
        """Completes "which ...", for a node that the input does not allow."""
        return ""

    def why_not(self, *args: Any) -> str:
        return f"there is no {self.noun}"

    # Answers.

    def solve(self, *args: Any) -> Any:
        moves = self.length(*args)
        return self.nothing if moves is None else moves + self.counts_start

    def route(self, *args: Any) -> Sequence[object]:
        return list(map(self.name, self.problem(*args).route()))

    def length(self, *args: Any) -> int | None:
        return self.problem(*args).length()

    def objection(self, case: Case, answer: Any) -> str:
        if case.expected == self.nothing:
            return f"expected {self.nothing}: {self.why_not(*case.args)}"
        route, problem = list(map(str, self.route(*case.args))), case.problem()
        for node in route if problem.has_prices else ():
            problem.moves(node)  # It knows only the nodes that it has met.
        return f"expected {case.expected}:  {problem.spelled(route)}\n{self.legend}".rstrip()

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

    def common_models(self) -> Iterable[Model]:
        answers = length_models(self) if type(self.nothing) is int else no_route_models(self)
        # A function that is handed `neighbours` makes no moves of its own.
        given = [*self.examples, *self.unseen(Random(0)), *self.unseen(Random(1))]
        examples = (case for case in given if not case.neighbours)
        return [*answers, *move_models(self.problem(*case.args) for case in examples)]

    # The picture.

    def read(self, atoms: Atoms, like: Any) -> str | None:
        """The name of a learner's value, if it has the shape of the node `like`."""
        return None if (node := node_in(atoms, like)) is None else self.name(node)

    def named_problem(self, case: Case, answer: Any) -> NamedProblem:
        problem = named(self.problem(*case.args), self.name, self.read)
        return replace(
            problem, legend=self.legend, why_illegal=lambda name: self.why_illegal(name, *case.args)
        )

    # Cases.

    def written(self, given: Iterable[Sketch], rng: Random, about: str = "") -> list[Case]:
        assert isinstance(self.source, FromSketches)
        return self.source.written(given, rng, about)

    def extent(self, case: Case) -> int:
        explored = self.problem(*case.args).explored(50)
        return super().extent(case) + 5 * len(explored)

    @cached_property
    def probes(self) -> Probes:
        if isinstance(self.source, FromSketches):
            return self.source.probes
        closed = [case for case in self.source.small_cases if case.expected == self.nothing]
        return Probes((), (), (), (), (), cycles=closed[:10])

    @property
    def dead_ends(self) -> Sequence[Case]:
        return [*self.probes.dead_paths, *self.probes.cycles]

    @cached_property
    def multiplying_routes(self) -> Sequence[Case]:
        fields = [Sketch.field(9, 7), Sketch.field(6, 5)]
        return self.source.written(fields) if isinstance(self.source, FromSketches) else ()

    @cached_property
    def showcase(self) -> Case:
        if isinstance(self.source, FromSketches):
            return self.source.written([Sketch.drawn(".... S#.G ..#.")])[0]
        cases = self.source.small_cases or self.examples
        return min(cases, key=lambda case: abs((self.length(*case.args) or 0) - 4))

    @check(weight=2, needs="write")
    def mazes(self, rng: Random) -> list[Case]:
        """Paths, forks, rings and random graphs give the right answer"""
        shapes = [*sketches.FORKS, *sketches.RINGS, *sketches.LOOPS]
        return self.written([*shapes, *(Sketch.maze(rng) for _ in range(20))], rng)

    @check(speed=True, needs="write")
    def large(self, rng: Random) -> list[Case]:
        """A large input with very many routes is searched in time"""
        field = Sketch.field(rng.randint(30, 31), 30)
        walled = field.without_column(27).without_column(28)
        return self.written([field, walled], rng, about="900 places, with very many routes")
