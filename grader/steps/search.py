"""The rules of a step whose answer is a shortest route. All follows from what it declares."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from grader.checks.cases import Args, Attempt, Case, Symptom
from grader.checks.declared import check, optional
from grader.checks.models import Model
from grader.checks.oracle import Problem
from grader.checks.rules import Mistake, Rules
from grader.checks.shrink import shorter
from grader.checks.stage import Atoms, Stage
from grader.steps import sketches
from grader.steps.move_models import move_models
from grader.steps.problem_stage import node_in, stage_of
from grader.steps.route_models import length_models, no_route_models
from grader.steps.sketches import Sketch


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

    @optional
    def write(self, sketch: Sketch, rng: Random) -> Args:
        """The function's arguments for a small graph."""
        raise NotImplementedError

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
        route, stage = list(map(str, self.route(*case.args))), case.stage()
        for node in route if stage.has_prices else ():
            stage.edges(node)  # A stage knows only the nodes that it has met.
        return f"expected {case.expected}:  {stage.spelled(route)}\n{self.legend}".rstrip()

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

    def stage(self, case: Case, answer: Any) -> Stage:
        stage = stage_of(self.problem(*case.args), self.name, self.read)
        return stage._replace(
            legend=self.legend, why_illegal=lambda name: self.why_illegal(name, *case.args)
        )

    # Cases.

    def written(
        self, given: Iterable[Sketch], rng: Random | None = None, about: str = ""
    ) -> list[Case]:
        cases = []
        for sketch in given:
            cases.append(self.case(*self.write(sketch, rng or Random(0)), about=about))
            self._sketches[repr(cases[-1].args)] = sketch
        return cases

    @cached_property
    def _sketches(self) -> dict[str, Sketch]:
        return {}

    def extent(self, case: Case) -> int:
        explored = self.problem(*case.args).explored(50)
        return super().extent(case) + 5 * len(explored)

    @cached_property
    def probes(self) -> Probes:
        if not self.declares("write"):
            closed = [case for case in self.small_cases if case.expected == self.nothing]
            return Probes((), (), (), (), (), cycles=closed[:10])
        shapes = sketches.CHAINS, sketches.FORKS, sketches.RINGS, sketches.LONELY, sketches.LOOPS
        further = sketches.DEAD_PATHS, sketches.LOOPS, sketches.STRAIGHT, sketches.DETOURS
        varied = (self.written(shape, Random(1)) for shape in further)
        return Probes(*map(self.written, shapes), *varied)

    @property
    def dead_ends(self) -> Sequence[Case]:
        return [*self.probes.dead_paths, *self.probes.cycles]

    @cached_property
    def multiplying_routes(self) -> Sequence[Case]:
        fields = [Sketch.field(9, 7), Sketch.field(6, 5)]
        return self.written(fields) if self.declares("write") else ()

    @property
    def has_own_cases(self) -> bool:
        return self.declares("write") or super().has_own_cases

    @cached_property
    @optional
    def examples(self) -> Sequence[Case]:
        if not self.declares("write"):
            return super().examples
        return [case for shape in self.probes for case in shape]

    @cached_property
    def showcase(self) -> Case:
        if not self.declares("write"):
            cases = self.small_cases or self.examples
            return min(cases, key=lambda case: abs((self.length(*case.args) or 0) - 4))
        return self.written([Sketch.drawn(".... S#.G ..#.")])[0]

    def sized(self, size: int) -> Case | None:
        if not self.declares("write"):
            return super().sized(size)
        side = round(size**0.5)
        return self.written([Sketch.field(side, side)])[0]

    def unseen(self, rng: Random) -> Sequence[Case]:
        if not self.declares("write"):
            return super().unseen(rng)
        short, long = Sketch.winding(rng, 1), Sketch.winding(rng, 3)
        return self.written([short, long.without_column(2).without_column(3), long], rng)

    def to_trace(self, rng: Random) -> Case:
        if not self.declares("write"):
            return super().to_trace(rng)
        squares, goal = Sketch.field(3, 3)
        kept = dict.fromkeys([(0, 0), goal, *rng.sample(squares, 6)])
        return self.written([Sketch(tuple(kept), goal)], rng)[0]

    def smaller(self, *args: Any) -> Iterator[Args]:
        if sketch := self._sketches.get(repr(args)):
            yield from (self.written([smaller])[0].args for smaller in sketch.smaller())
            return
        if not self.declares("write"):
            yield from super().smaller(*args)
            return
        for i, arg in enumerate(args):
            if isinstance(arg, list) and all(isinstance(item, str | tuple) for item in arg):
                cut = ((*args[:i], kept, *args[i + 1 :]) for kept in shorter(arg) if kept)
                yield from (smaller for smaller in cut if self.is_valid(*smaller))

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
