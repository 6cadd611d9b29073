"""Where a function's small cases come from: its plain tests, its `inputs`, or sketches.

Rules choose one source, once. Whatever they then define themselves takes the place of its part.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Any, NamedTuple, Protocol

from grader.errors import BadInput
from grader.steps import sketches
from grader.steps.cases import Args, Case, NoAnswer
from grader.steps.reference import Reference
from grader.steps.sketches import Sketch, shorter
from grader.steps.spelling import spell
from grader.text import clip

SMALL_SIZES = range(2, 13)


class Declared(Protocol):
    """The part of a function's `Rules` that a source of cases reads."""

    reference: Reference

    @property
    def examples(self) -> Sequence[Case]: ...
    @property
    def showcase(self) -> Case: ...
    @property
    def can_judge(self) -> bool: ...
    def case(self, *args: Any, about: str = "") -> Case: ...
    def inputs(self, rng: Random, size: int) -> Args: ...
    def write(self, sketch: Sketch, rng: Random) -> Args: ...
    def unseen(self, rng: Random) -> Sequence[Case]: ...
    def extent(self, case: Case) -> int: ...
    def is_valid(self, *args: Any) -> bool: ...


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


class FromTests:
    """The cases are the inputs of the plain public tests."""

    def __init__(self, rules: Declared) -> None:
        self.rules = rules

    @property
    def small_cases(self) -> Sequence[Case]:
        return ()

    def examples(self) -> Sequence[Case]:
        tested = (self.rules.case(*args) for args in self.rules.reference.tested)
        return [*(case for case in tested if case.is_in_the_task), *self.small_cases[::10]]

    def unseen(self, rng: Random) -> Sequence[Case]:
        return ()

    def smaller(self, *args: Any) -> Iterator[Args]:
        return iter(())

    def to_trace(self, rng: Random) -> Case:
        if cases := self.rules.unseen(rng):
            return rng.choice(cases)
        example = rng.choice(self.rules.examples or [self.rules.showcase])
        return self.rules.case(*(_thinned(arg, rng) for arg in example.args))

    def sized(self, size: int) -> Case | None:
        rules = self.rules
        if rules.can_judge or rules.reference.step.files or not rules.examples:
            return None
        case = rules.case(*(_repeated(arg, size) for arg in rules.showcase.args))
        return case if case.args != rules.showcase.args and case.is_in_the_task else None


class FromInputs(FromTests):
    """The cases are drawn from the rules' `inputs`."""

    def generated(self, rng: Random, size: int, about: str = "") -> Case:
        """Draw one case. One that has no right answer would make any mark wrong."""
        reference = self.rules.reference
        args, whose = self.rules.inputs(rng, size), f"rules/{reference.step.file}: `inputs`"
        if not isinstance(args, tuple):
            raise BadInput(f"{whose} must return a tuple of arguments, such as `(numbers,)`.")
        case = self.rules.case(*args, about=about)
        if isinstance(case.expected, NoAnswer):
            call = clip(f"{reference.function}({', '.join(map(spell, args))})", 200)
            happened = case.expected.in_full
            raise BadInput(f"{whose} gave {call} for size {size}, where the solution {happened}.")
        return case

    def costliest(self, rng: Random, size: int) -> list[Case]:
        """Draw several large cases and keep two, since a random input may happen to be easy."""
        cases = [self.generated(rng, size, f"an input of size {size:,}") for _ in range(6)]
        cases.sort(key=lambda case: -self.rules.reference.cost(case.args))
        cost = self.rules.reference.cost(cases[0].args)
        return [replace(case, reference_cost=cost) for case in cases[:2]]

    @cached_property
    def small_cases(self) -> Sequence[Case]:
        """Public cases, the simplest first. They are all within the task."""
        sizes = [*SMALL_SIZES[:7]] * 20
        cases = (self.generated(Random(number), size) for number, size in enumerate(sizes))
        return sorted({repr(case.args): case for case in cases}.values(), key=self.rules.extent)

    def unseen(self, rng: Random) -> Sequence[Case]:
        found: dict[str, Case] = {}
        for size in [*SMALL_SIZES[4:]] * 6:
            if len(found) < 3:
                case = self.generated(rng, size)
                found.setdefault(spell(case.expected), case)
        return list(found.values())

    def smaller(self, *args: Any) -> Iterator[Args]:
        extent = self.rules.extent(self.rules.case(*args))
        return (case.args for case in self.small_cases if self.rules.extent(case) < extent)

    def to_trace(self, rng: Random) -> Case:
        return self.rules.case(*self.rules.inputs(rng, rng.randint(4, 7)))

    def sized(self, size: int) -> Case:
        return self.costliest(Random(0), size)[0]


class FromSketches(FromTests):
    """The cases are small graphs, which the rules' `write` turns into arguments."""

    def __init__(self, rules: Declared) -> None:
        super().__init__(rules)
        self._sketches: dict[str, Sketch] = {}  # By the arguments that each became.

    def written(
        self, given: Iterable[Sketch], rng: Random | None = None, about: str = ""
    ) -> list[Case]:
        cases = []
        for sketch in given:
            cases.append(self.rules.case(*self.rules.write(sketch, rng or Random(0)), about=about))
            self._sketches[repr(cases[-1].args)] = sketch
        return cases

    @cached_property
    def probes(self) -> Probes:
        shapes = sketches.CHAINS, sketches.FORKS, sketches.RINGS, sketches.LONELY, sketches.LOOPS
        further = sketches.DEAD_PATHS, sketches.LOOPS, sketches.STRAIGHT, sketches.DETOURS
        varied = (self.written(shape, Random(1)) for shape in further)
        return Probes(*map(self.written, shapes), *varied)

    def examples(self) -> Sequence[Case]:
        return [case for shape in self.probes for case in shape]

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
                yield from (smaller for smaller in cut if self.rules.is_valid(*smaller))

    def to_trace(self, rng: Random) -> Case:
        squares, goal = Sketch.field(3, 3)
        kept = dict.fromkeys([(0, 0), goal, *rng.sample(squares, 6)])
        return self.written([Sketch(tuple(kept), goal)], rng)[0]

    def sized(self, size: int) -> Case:
        side = round(size**0.5)
        return self.written([Sketch.field(side, side)])[0]


def _repeated(value: Any, size: int) -> Any:
    return (value * size)[:size] if isinstance(value, str | list) else value


def _thinned(value: Any, rng: Random) -> Any:
    """Most of the items, in their order."""
    if not isinstance(value, str | list):
        return value
    kept = [item for item in value[:10] if rng.random() < 0.85]
    return "".join(kept) if isinstance(value, str) else kept
