"""A step whose answer is a shortest route. All else follows from what it declares."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, partial
from random import Random
from typing import Any

from grader.checks.cases import Args, Case
from grader.checks.declared import check
from grader.checks.models import Model
from grader.checks.oracle import Problem
from grader.checks.rules import Mistake
from grader.checks.shrink import shorter
from grader.checks.stage import Atoms, Stage
from grader.steps import sketches
from grader.steps.move_models import move_models
from grader.steps.route_models import length_models, no_route_models
from grader.steps.routes import Probes, RouteRules
from grader.steps.sketches import Sketch


class ProblemRules(RouteRules):
    """The oracle and the picture follow from the problem."""

    @abstractmethod
    def problem(self, *args: Any, **kwargs: Any) -> Problem[Any]:
        """The starts, goals and moves that these arguments mean."""

    def name(self, node: Any) -> str:
        """What messages and pictures call a node."""
        return str(node)

    def common_models(self) -> Iterable[Model]:
        answers = length_models(self) if type(self.nothing) is int else no_route_models(self)
        # A function that is handed `neighbours` makes no moves of its own.
        given = [*self.examples, *self.unseen(Random(0)), *self.unseen(Random(1))]
        examples = (case for case in given if not case.neighbours)
        return [*answers, *move_models(self.problem(*case.args) for case in examples)]

    def route(self, *args: Any) -> Sequence[object]:
        return list(map(self.name, self.problem(*args).route()))

    def length(self, *args: Any) -> int | None:
        return self.problem(*args).length()

    def why_illegal(self, name: str, *args: Any) -> str:
        """Completes "which ...", for a node that the input does not allow."""
        return ""

    def read(self, atoms: Atoms, like: Any) -> str | None:
        """The name of a learner's value, if it has the shape of the node `like`."""
        if not isinstance(like, tuple):
            atom = atoms[0] if len(atoms) == 1 and type(atoms[0]) is type(like) else None
            is_word = not isinstance(atom, str) or len(atom) == len(like) and atom.isalnum()
            return self.name(atom) if atom is not None and is_word else None
        return self.name(atoms) if list(map(type, atoms)) == list(map(type, like)) else None

    def stage(self, case: Case, answer: Any) -> Stage:
        problem = self.problem(*case.args)
        starts, goals = (list(map(self.name, ends)) for ends in (problem.starts, problem.goals))
        nodes = dict(zip(starts + goals, [*problem.starts, *problem.goals]))

        @cache
        def edges(name: str) -> list[str]:
            found = {self.name(x): x for x in problem.moves(nodes[name])}
            nodes.update(found)
            return list(found)

        return Stage(
            lambda name: edges(name) if name in nodes else [],
            starts[0] if starts else "",
            goals[0],
            problem.from_both_ends,
            starts=starts,
            goals=goals,
            read=partial(self.read, like=nodes[goals[0]]),
            why_illegal=lambda name: self.why_illegal(name, *case.args),
            has_prices=problem.is_free is not None,
            price=lambda a, b: int(not (problem.is_free and problem.is_free(nodes[a], nodes[b]))),
        )


class SearchRules(ProblemRules):
    """The cases, their shrinking and the common mistakes follow from how a sketch is written."""

    noun = "route"
    own_mistakes: Sequence[Mistake] = ()  # They are tried before the common ones.

    def __init__(self) -> None:
        self.mistakes = [*self.own_mistakes, *self.mistakes]
        self._sketches: dict[str, Sketch] = {}

    @abstractmethod
    def write(self, sketch: Sketch, rng: Random) -> Args:
        """The function's arguments for a small graph."""

    def is_valid(self, *args: Any, **kwargs: Any) -> bool:
        """Does the task allow this input? Shrinking asks, when it has dropped items of a list."""
        return True

    def refusal(self, *args: Any) -> str:
        return "" if self.is_valid(*args) else "The task does not allow this input."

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
        further = sketches.DEAD_PATHS, sketches.LOOPS, sketches.STRAIGHT, sketches.DETOURS
        varied = (self.written(shape, Random(1)) for shape in further)
        return Probes(*map(self.written, shapes), *varied)

    @cached_property
    def multiplying_routes(self) -> Sequence[Case]:
        return self.written([Sketch.field(9, 7), Sketch.field(6, 5)])

    @cached_property
    def examples(self) -> Sequence[Case]:
        return [case for shape in self.probes for case in shape]

    @cached_property
    def showcase(self) -> Case:
        return self.written([Sketch.drawn(".... S#.G ..#.")])[0]

    def sized(self, size: int) -> Case:
        side = round(size**0.5)
        return self.written([Sketch.field(side, side)])[0]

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
