"""What a step tells the grader: its right answers, smaller inputs, and typical mistakes."""

from abc import ABC
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from math import isclose
from random import Random
from typing import Any, NamedTuple, Protocol, TypeVar

from grader.errors import BadInput, NothingToShow
from grader.steps.case_sources import SMALL_SIZES, FromInputs, FromSketches, FromTests
from grader.steps.cases import SMALL_EXPANSIONS, Args, Attempt, Case, NoAnswer, Symptom
from grader.steps.declared import check, declares, optional
from grader.steps.models import Model
from grader.steps.named_problem import NO_GRAPH, NamedProblem
from grader.steps.reference import Reference
from grader.steps.sketches import Sketch
from grader.steps.spelling import spell

GROWTH_SIZES = (100, 200, 400, 800)  # What `ladder cost` asks `sized` for.

StepRules = TypeVar("StepRules", covariant=True)


class Evidence(Protocol[StepRules]):
    """What an author's own `Mistake` may consult: the failure, and further runs of the code."""

    @property
    def rules(self) -> StepRules: ...

    @property
    def failure(self) -> Attempt: ...

    @property
    def too_slow(self) -> bool:
        """Whether the code was stopped on a large case."""

    def attempts(self, cases: Iterable[Case]) -> Iterator[Attempt]:
        """Run the code on each case."""

    def right(self, cases: Iterable[Case]) -> bool:
        """Whether the code is right on all these cases."""

    def work(self, case: Case) -> float:
        """How many lines of Python the call runs."""


class Mistake(NamedTuple):
    """A mistake of an author's own. Its functions are handed the `Evidence`."""

    id: str | None  # None gives the advice without filing it under a name.
    applies: Callable[[Any], object]
    advice: str | Callable[[Any], str]


class Rules(ABC):  # noqa: B024 (`SearchRules` has an abstract member)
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
        return self.declares("examples") or self.declares("write")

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
        trial: Case | None = None,
    ) -> Case:
        return Case(args, self, seconds, expansions, about, once, trial=trial)

    @optional
    def solve(self, *args: Any) -> Any:
        """A right answer."""
        return self.reference.answer(args)

    @optional
    def inputs(self, rng: Random, size: int) -> Args:
        """The arguments of one call, with about so many items or nodes, drawn from `rng`."""
        raise NotImplementedError

    @optional
    def write(self, sketch: Sketch, rng: Random) -> Args:
        """The arguments of one call, for a search of this small graph."""
        raise NotImplementedError

    @cached_property
    def source(self) -> FromTests:
        """Where the cases below come from, unless these rules give their own."""
        if self.declares("write"):
            return FromSketches(self)
        return FromInputs(self) if self.declares("inputs") else FromTests(self)

    def extent(self, case: Case) -> int:
        """How much there is to read and to trace in a case."""
        return len(repr(case.args))

    @cached_property
    @optional
    def examples(self) -> Sequence[Case]:
        """A few tiny public cases, which stand in for inputs that are too large or secret."""
        return self.source.examples()

    def unseen(self, rng: Random) -> Sequence[Case]:
        """A few easy random cases, with different answers, that no constant or table passes."""
        return self.source.unseen(rng)

    def smaller(self, *args: Any) -> Iterator[Args]:
        """Valid inputs that are simpler than this one, the boldest cuts first."""
        return self.source.smaller(*args)

    @property
    def showcase(self) -> Case:
        """The case that lessons walk through and pictures draw."""
        if not self.examples:
            raise NothingToShow(
                f"There is no single call of {self.reference.function} to show. Its tests use "
                "objects, callbacks or files of their own."
            )
        return min(self.examples, key=lambda case: abs(self.extent(case) - 40))

    def named_problem(self, case: Case, answer: Any) -> NamedProblem:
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
        return self.source.to_trace(rng)

    def between(self, begin: str, end: str) -> Case:
        """A case on real English words, for the steps that have a use for one."""
        raise BadInput("This step does not search from one word to another.")

    def sized(self, size: int) -> Case | None:
        """A case with about so many nodes, for `ladder cost`."""
        return self.source.sized(size)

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
        if not (self.uses_the_solution or type(expected) in (float, type(answer))):
            return False
        return isinstance(expected, NoAnswer) or is_close(answer, expected)

    def objection(self, case: Case, answer: Any) -> str:
        """Completes "returned 1, ..." for an answer that is not accepted."""
        whose = "expected" if self.can_judge else "and the reference solution returns"
        return f"{whose} {spell(case.expected)}"

    @check(weight=2, needs="inputs")
    def random_inputs(self, rng: Random) -> list[Case]:
        """Random small inputs give the right answer"""
        return [FromInputs(self).generated(rng, size) for size in sorted([*SMALL_SIZES] * 6)]

    @check(speed=True, needs="inputs")
    def large_inputs(self, rng: Random) -> list[Case]:
        """Large inputs are answered in time"""
        return FromInputs(self).costliest(rng, self.large_size)


def is_close(answer: Any, expected: Any) -> bool:
    """Whether they are equal, but for the last digits of any float, however deep it lies."""
    if answer == expected:
        return True
    if type(expected) is float and type(answer) in (int, float) and abs(answer) < 1e308:
        return isclose(answer, expected, abs_tol=1e-9)
    if type(answer) is not type(expected):
        return False
    if isinstance(expected, dict) and answer.keys() == expected.keys():
        return all(is_close(answer[key], value) for key, value in expected.items())
    if isinstance(expected, set | frozenset):
        with suppress(TypeError):  # Its items have no order.
            return is_close(sorted(answer), sorted(expected))
    if isinstance(expected, list | tuple):
        return len(answer) == len(expected) and all(map(is_close, answer, expected))
    return bool(answer != answer and expected != expected)  # Neither is a number.
