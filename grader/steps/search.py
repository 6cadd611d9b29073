"""The rules of a step whose answer is a shortest route. All follows from what it declares."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from math import isfinite
from random import Random
from typing import Any
from weakref import WeakKeyDictionary

from grader.errors import BadInput
from grader.steps import sketches
from grader.steps.case_sources import FromSketches, Probes
from grader.steps.cases import Attempt, Case, Symptom
from grader.steps.declared import check
from grader.steps.models import Model
from grader.steps.move_models import move_models
from grader.steps.named_problem import Atoms, NamedProblem, flat, named, node_in
from grader.steps.problem import Problem
from grader.steps.route_models import (
    as_nodes,
    is_a_route,
    length_models,
    no_route_models,
    start_is_goal,
    written_route_models,
)
from grader.steps.rules import Mistake, Rules, is_close
from grader.steps.sketches import Sketch
from grader.steps.spelling import spell

_PROBLEMS: "WeakKeyDictionary[Case, Problem[Any]]" = WeakKeyDictionary()


class SearchRules(Rules):
    """The rules of a search. The answers, the picture and the mistakes follow from `problem`.

    Its cases come from `inputs`; or, if its graph can be given any shape, from `write`.
    """

    returns = "length"  # Or "route": a list of nodes, of which any cheapest one is right.
    nothing: Any = 0  # The answer when there is no route.
    unit = "words"  # What is counted.
    counts_start = True  # Is the answer 1, and not 0, at the start?
    noun = "route"  # What a route is called.
    legend = ""  # Says what a sign in `name` means.
    own_mistakes: Sequence[Mistake] = ()  # They are tried before the common ones.

    def __init__(self) -> None:
        self.mistakes = [*self.own_mistakes, *self.mistakes]
        if self.returns not in ("length", "route"):
            raise BadInput(f'`returns` must be "length" or "route", and not {self.returns!r}.')
        if self.nothing == [] and type(self).solve is SearchRules.solve:
            self.returns = "route"  # No length could be meant.
        if self.returns == "route" and self.nothing == 0:
            self.nothing = []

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
        if self.returns == "route":
            return self.problem(*args).route() or self.nothing
        moves = self.length(*args)
        return self.nothing if moves is None else moves + self.counts_start

    def route(self, *args: Any) -> Sequence[object]:
        return list(map(self.name, self.problem(*args).route()))

    def length(self, *args: Any) -> float | None:
        return self.problem(*args).length()

    def accepts(self, case: Case, answer: Any) -> bool:
        if self.returns == "length" or case.expected == self.nothing:
            is_a_price = type(answer) is float and self._problem_of(case).has_prices
            return is_close(case.expected, answer) if is_a_price else super().accepts(case, answer)
        if not is_a_route(answer) or self.flaw(case, answer):
            return False
        total = self._problem_of(case).total
        return is_close(float(total(as_nodes(answer))), float(total(case.expected)))

    def flaw(self, case: Case, route: list[Any]) -> str:
        """Say why a list is no route of this case, if it is not. It completes "which ..."."""
        problem, nodes = self._problem_of(case), as_nodes(route)
        if nodes[0] not in list(problem.starts):
            return f"starts at {spell(nodes[0])}, not {_any_of(problem.starts, 'a start')}"
        goals = problem.goals
        if not (callable(goals) or nodes[-1] in list(goals)):
            return f"stops at {spell(nodes[-1])}, not {_any_of(goals, 'a goal')}"
        # The author's functions are asked only about nodes that are known to be real.
        for node, other in pairwise(nodes):
            if other not in list(problem.moves(node)):
                is_alike = type(other) is str is type(node)
                if why := is_alike and self.why_illegal(self.name(other), *case.args):
                    return f"uses {spell(other)}, which {why}"
                return f"has a broken link: no move leads from {spell(node)} to {spell(other)}"
        return (
            f"stops at {spell(nodes[-1])}, not a goal"
            if callable(goals) and not goals(nodes[-1])
            else ""
        )

    def _problem_of(self, case: Case) -> Problem[Any]:
        """Build a large case's problem once, and not for each answer in a class."""
        if case not in _PROBLEMS:
            _PROBLEMS[case] = self.problem(*case.args)
        return _PROBLEMS[case]

    def objection(self, case: Case, answer: Any) -> str:
        is_written = self.returns == "route" and is_a_route(answer)
        if flaw := is_written and self.flaw(case, answer):
            return f"which {flaw}"
        if case.expected == self.nothing:
            return f"expected {self.nothing}: {self.why_not(*case.args)}"
        route, problem = list(map(str, self.route(*case.args))), case.problem()
        for node in route if problem.has_prices else ():
            problem.moves(node)  # It knows only the nodes that it has met.
        wanted = case.expected if self.returns == "length" else f"a {self.noun}, such as"
        if is_written:
            wanted = f"a {'cheaper' if problem.has_prices else 'shorter'} {self.noun}"
        return f"expected {wanted}:  {problem.spelled(route)}\n{self.legend}".rstrip()

    def size(self, answer: Any) -> float | None:
        """The length that an answer claims, if it claims one."""
        if self.returns == "route":
            return len(answer) if is_a_route(answer) else None
        is_a_number = type(answer) is int or type(answer) is float and isfinite(answer)
        return answer if is_a_number and answer != self.nothing else None

    def excess(self, attempt: Attempt) -> float | None:
        """By how much an answer is too long, where there is a route and it claims one."""
        case, answer = attempt.case, attempt.answer
        claimed, true = self.size(answer), self.size(case.expected)
        if claimed is None or true is None:
            return None
        if self.returns == "route" and (problem := self._problem_of(case)).has_prices:
            is_real = not self.flaw(case, answer)
            return (
                problem.total(as_nodes(answer)) - problem.total(case.expected) if is_real else None
            )
        return claimed - true

    def symptom(self, attempt: Attempt) -> Symptom:
        no_route = self.nothing, None, -1, float("inf"), *([0] if self.counts_start else [])
        if self.size(attempt.case.expected) is not None and attempt.answer in no_route:
            return "gave up"
        return "too long" if (self.excess(attempt) or 0) > 0 else "other"

    def gave_up(self, attempt: Attempt) -> bool:
        return not attempt.right and attempt.returned and attempt.answer == self.nothing

    def common_models(self) -> Iterable[Model]:
        answers = length_models(self) if type(self.nothing) is int else no_route_models(self)
        if self.returns == "route":
            at_the_start = start_is_goal(self, "a list of the start alone")
            answers = [*no_route_models(self), *written_route_models(self), at_the_start]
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
        is_written = self.returns == "route" and is_a_route(answer)
        nodes = as_nodes(answer) if is_written else []
        names = [problem.name_of(flat(node)) or str(node) for node in nodes]
        return replace(
            problem,
            legend=self.legend,
            why_illegal=lambda name: self.why_illegal(name, *case.args),
            claimed=[names] if names else [],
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


def _any_of(nodes: Collection[Any], several: str) -> str:
    return spell(next(iter(nodes))) if len(nodes) == 1 else several
