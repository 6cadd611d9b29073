"""What a step tells the grader: its right answers, smaller inputs, and typical mistakes."""

from abc import ABC
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from math import isclose
from random import Random
from typing import Any, NamedTuple

from grader.checks.cases import SMALL_EXPANSIONS, Args, Attempt, Case, NoAnswer, Symptom
from grader.checks.declared import check, declares, optional
from grader.checks.models import Model
from grader.checks.reference import Reference
from grader.checks.spelling import spell
from grader.checks.stage import NO_GRAPH, Stage
from grader.errors import BadInput
from grader.text import clip

__all__ = ["Args", "Attempt", "Case", "Mistake", "Rules"]

SMALL_SIZES = range(2, 13)


class Mistake(NamedTuple):
    """A mistake of an author's own. Its functions are handed the tutor's `Evidence`."""

    id: str | None  # None gives the advice without filing it under a name.
    applies: Callable[[Any], object]
    advice: str | Callable[[Any], str]


class Rules(ABC):  # noqa: B024 (an author's own classes may have abstract members)
    """The rules of one function. As they are, its plain tests are all its checks.

    With `inputs`, it has generated checks too, whose answers come from the solution.
    """

    reference: Reference  # The course sets it.
    large_size = 5000  # What `inputs` is asked for, in the check of speed.
    mistakes: Sequence[Mistake] = ()  # The first that applies is named.
    growth = 1  # A right answer's work grows as this power of the input's size.
    # What a learner may type for a word: a regular expression, and its meaning.
    spelling = r".+", "a word"

    def declares(self, member: str) -> bool:
        """Whether these rules have their own, in place of the kit's default."""
        return declares(self, member)

    @property
    def uses_the_solution(self) -> bool:
        return not self.declares("solve")

    @property
    def has_own_cases(self) -> bool:
        """Whether its examples come from neither `inputs` nor the plain tests."""
        return self.declares("examples")

    @property
    def can_judge(self) -> bool:
        """If not, only a test can tell a wrong answer: the solution's may be one of several."""
        return self.declares("solve") or self.declares("inputs")

    @cached_property
    def models(self) -> Sequence[Model]:
        """The modelled mistakes. Where several fit the same answers, the first is named."""
        return [*self.common_models(), *self.own_models()]

    def common_models(self) -> Iterable[Model]:
        """Those that follow from the kind of step."""
        return ()

    def own_models(self) -> Iterable[Model]:
        """Those that are particular to this function."""
        return ()

    def case(
        self,
        *args: Any,
        seconds: float | None = None,
        expansions: int = SMALL_EXPANSIONS,
        about: str = "",
        once: bool = False,
    ) -> Case:
        return Case(args, self, seconds, expansions, about, once)

    @optional
    def solve(self, *args: Any) -> Any:
        """A right answer."""
        return self.reference.answer(args)

    @optional
    def inputs(self, rng: Random, size: int) -> Args:
        """The arguments of one call, with about so many items or nodes, drawn from `rng`."""
        raise NotImplementedError

    def generated(self, rng: Random, size: int, about: str = "") -> Case:
        """A case from `inputs`. One that has no right answer would make any mark wrong."""
        args, whose = self.inputs(rng, size), f"rules/{self.reference.step.file}: `inputs`"
        if not isinstance(args, tuple):
            raise BadInput(f"{whose} must return a tuple of arguments, such as `(numbers,)`.")
        case = self.case(*args, about=about)
        if isinstance(case.expected, NoAnswer):
            call = clip(f"{self.reference.function}({', '.join(map(spell, args))})", 200)
            happened = case.expected.in_full
            raise BadInput(f"{whose} gave {call} for size {size}, where the solution {happened}.")
        return case

    @cached_property
    def small_cases(self) -> Sequence[Case]:
        """Public cases from `inputs`, the simplest first. They are all within the task."""
        sizes = [*SMALL_SIZES[:7]] * 20 if self.declares("inputs") else ()
        cases = (self.generated(Random(number), size) for number, size in enumerate(sizes))
        return sorted({repr(case.args): case for case in cases}.values(), key=self.extent)

    def extent(self, case: Case) -> int:
        """How much there is to read and to trace in a case."""
        return len(repr(case.args))

    @cached_property
    @optional
    def examples(self) -> Sequence[Case]:
        """A few tiny public cases, which stand in for inputs that are too large or secret."""
        tested = (self.case(*args) for args in self.reference.tested)
        return [*(case for case in tested if case.is_in_the_task), *self.small_cases[::10]]

    @optional
    def unseen(self, rng: Random) -> Sequence[Case]:
        """A few easy random cases, with different answers, that no constant or table passes."""
        found: dict[str, Case] = {}
        for size in [*SMALL_SIZES[4:]] * 6 if self.declares("inputs") else ():
            if len(found) < 3:
                case = self.generated(rng, size)
                found.setdefault(spell(case.expected), case)
        return list(found.values())

    def smaller(self, *args: Any) -> Iterator[Args]:
        """Valid inputs that are simpler than this one, the boldest cuts first."""
        extent = self.extent(self.case(*args))
        return (case.args for case in self.small_cases if self.extent(case) < extent)

    @property
    def showcase(self) -> Case:
        """The case that lessons walk through and pictures draw."""
        if not self.examples:
            raise BadInput(f"No public test calls {self.reference.function}, so give an input.")
        return min(self.examples, key=lambda case: abs(self.extent(case) - 40))

    def stage(self, case: Case, answer: Any) -> Stage:
        """The graph behind a case, with whatever can be drawn of an answer."""
        return NO_GRAPH

    @property
    def multiplying_routes(self) -> Sequence[Case]:
        """Two cases. The first has a few times the places of the second, and far more routes."""
        return ()

    @property
    def dead_ends(self) -> Sequence[Case]:
        """Tiny cases with no route, on which a search that forgets where it has been goes round."""
        return ()

    def to_trace(self, rng: Random) -> Case:
        """A random input for a quiz, which is small enough to follow by hand."""
        if self.declares("inputs"):
            return self.case(*self.inputs(rng, rng.randint(4, 7)))
        if cases := self.unseen(rng):
            return rng.choice(cases)
        example = rng.choice(self.examples or [self.showcase])
        return self.case(*(_thinned(arg, rng) for arg in example.args))

    def between(self, begin: str, end: str) -> Case:
        """A case on real English words, for the steps that have a use for one."""
        raise BadInput("This step does not search from one word to another.")

    def sized(self, size: int) -> Case | None:
        """A case with about so many nodes, for `ladder cost`."""
        if self.declares("inputs"):
            return self._costliest(Random(0), size, f"an input of size {size:,}")[0]
        if self.can_judge or not self.examples:
            return None
        case = self.case(*(_repeated(arg, size) for arg in self.showcase.args))
        return case if case.args != self.showcase.args and case.is_in_the_task else None

    def from_typed(self, *args: Any) -> Args:
        """Finishes an input that a learner has typed, where any collection is still a list."""
        return args

    def refusal(self, *args: Any) -> str:
        """Why an input that a learner has typed is outside the task, if it is."""
        return "" if self.is_valid(*args) else "The task does not allow this input."

    def is_valid(self, *args: Any, **kwargs: Any) -> bool:
        """Does the task allow this input? It is asked of those that are typed, or cut down."""
        return True

    def symptom(self, attempt: Attempt) -> Symptom:
        """How a wrong answer is wrong. It tells which moves could have caused it."""
        return "other"

    def accepts(self, case: Case, answer: Any) -> bool:
        expected = case.expected
        if not self.uses_the_solution:
            return type(answer) is type(expected) and bool(answer == expected)
        if type(expected) is float and type(answer) in (int, float):
            return isclose(answer, expected, abs_tol=1e-12)
        return isinstance(expected, NoAnswer) or bool(answer == expected)

    def objection(self, case: Case, answer: Any) -> str:
        """Completes "returned 1, ..." for an answer that is not accepted."""
        whose = "expected" if self.can_judge else "and the reference solution returns"
        return f"{whose} {spell(case.expected)}"

    @check(weight=2, needs="inputs")
    def random_inputs(self, rng: Random) -> list[Case]:
        """Random small inputs give the right answer"""
        return [self.generated(rng, size) for size in sorted([*SMALL_SIZES] * 6)]

    @check(speed=True, needs="inputs")
    def large_inputs(self, rng: Random) -> list[Case]:
        """Large inputs are answered in time"""
        return self._costliest(rng, self.large_size, f"an input of size {self.large_size:,}")

    def _costliest(self, rng: Random, size: int, about: str) -> list[Case]:
        """Two of several, since a random input may happen to be easy."""
        cases = [self.generated(rng, size, about) for _ in range(6)]
        cases.sort(key=lambda case: -self.reference.cost(case.args))
        cost = self.reference.cost(cases[0].args)
        return [replace(case, reference_cost=cost) for case in cases[:2]]


def _repeated(value: Any, size: int) -> Any:
    return (value * size)[:size] if isinstance(value, str | list) else value


def _thinned(value: Any, rng: Random) -> Any:
    """Most of the items, in their order."""
    if not isinstance(value, str | list):
        return value
    kept = [item for item in value[:10] if rng.random() < 0.85]
    return "".join(kept) if isinstance(value, str) else kept
