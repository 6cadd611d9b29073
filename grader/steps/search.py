"""A step whose answer is a shortest route. All else follows from what it declares."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from random import Random
from typing import Any

from grader.checks.cases import Args, Case
from grader.checks.declared import check
from grader.checks.oracle import Problem
from grader.checks.rules import Mistake
from grader.checks.shrink import shorter
from grader.checks.stage import Stage
from grader.steps import sketches
from grader.steps.route_mistakes import NEAR_MISS, ROUTE_MISTAKES
from grader.steps.routes import Probes, RouteRules
from grader.steps.sketches import Sketch
from grader.steps.slow_mistakes import LATE_MARKING, LIST_LOOKUP


class ProblemRules(RouteRules):
    """The oracle and the picture follow from the problem."""

    @abstractmethod
    def problem(self, *args: Any, **kwargs: Any) -> Problem[Any]:
        """The starts, goals and moves that these arguments mean."""

    def name(self, node: Any) -> str:
        """What messages and pictures call a node."""
        return str(node)

    def route(self, *args: Any) -> Sequence[object]:
        return list(map(self.name, self.problem(*args).route()))

    def length(self, *args: Any) -> int | None:
        return self.problem(*args).length()

    def stage(self, case: Case, answer: Any) -> Stage:
        problem = self.problem(*case.args)
        best = problem.route() or [next(iter(ends), "") for ends in (problem.starts, problem.goals)]
        nodes = {self.name(node): node for node in [*problem.starts, *problem.goals]}

        def edges(name: str) -> list[str]:
            found = {self.name(x): x for x in problem.moves(nodes[name])} if name in nodes else {}
            nodes.update(found)
            return list(found)

        return Stage(edges, self.name(best[0]), self.name(best[-1]), problem.from_both_ends)


class SearchRules(ProblemRules):
    """The cases, their shrinking and the common mistakes follow from how a sketch is written."""

    noun = "route"
    own_mistakes: Sequence[Mistake] = ()  # They are tried before the common ones.

    def __init__(self) -> None:
        self.mistakes = [*self.own_mistakes, *ROUTE_MISTAKES, NEAR_MISS, LATE_MARKING, LIST_LOOKUP]
        self._sketches: dict[str, Sketch] = {}

    @abstractmethod
    def write(self, sketch: Sketch, rng: Random) -> Args:
        """The function's arguments for a small graph."""

    def is_valid(self, *args: Any, **kwargs: Any) -> bool:
        """Does the task allow this input? Shrinking asks, when it has dropped items of a list."""
        return True

    def written(
        self, given: Iterable[Sketch], rng: Random | None = None, about: str = ""
    ) -> list[Case]:
        cases = []
        for sketch in given:
            cases.append(self.case(*self.write(sketch, rng or Random(0)), about=about))
            self._sketches[repr(cases[-1].args)] = sketch
        return cases

    @cached_property
    def probes(self) -> Probes:
        shapes = sketches.CHAINS, sketches.FORKS, sketches.RINGS, sketches.LONELY, sketches.LOOPS
        return Probes(*map(self.written, shapes))

    @cached_property
    def multiplying_routes(self) -> Sequence[Case]:
        return self.written([Sketch.field(9, 7), Sketch.field(6, 5)])

    @cached_property
    def examples(self) -> Sequence[Case]:
        return [case for shape in self.probes for case in shape]

    @cached_property
    def showcase(self) -> Case:
        return self.written([Sketch.drawn(".... S#.G ..#.")])[0]

    def unseen(self, rng: Random) -> Sequence[Case]:
        short, long = Sketch.winding(rng, 1), Sketch.winding(rng, 3)
        return self.written([short, long.without_column(2).without_column(3), long], rng)

    def smaller(self, *args: Any) -> Iterator[Args]:
        if sketch := self._sketches.get(repr(args)):
            yield from (self.written([smaller])[0].args for smaller in sketch.smaller())
            return
        for i, arg in enumerate(args):
            if isinstance(arg, list) and all(isinstance(item, str | tuple) for item in arg):
                cut = ((*args[:i], kept, *args[i + 1 :]) for kept in shorter(arg) if kept)
                yield from (smaller for smaller in cut if self.is_valid(*smaller))

    @check(weight=2)
    def mazes(self, rng: Random) -> list[Case]:
        """Paths, forks, rings and random graphs give the right answer"""
        shapes = [*sketches.FORKS, *sketches.RINGS, *sketches.LOOPS]
        return self.written([*shapes, *(Sketch.maze(rng) for _ in range(20))], rng)

    @check(speed=True)
    def large(self, rng: Random) -> list[Case]:
        """A large input with very many routes is searched in time"""
        field = Sketch.field(rng.randint(30, 31), 30)
        walled = field.without_column(27).without_column(28)
        return self.written([field, walled], rng, about="900 places, with very many routes")
