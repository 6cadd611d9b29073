"""What a step tells the grader: its right answers, smaller inputs, and typical mistakes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from grader.checks.cases import SMALL_EXPANSIONS, Args, Attempt, Case, Symptom
from grader.checks.models import Model
from grader.checks.spelling import spell
from grader.checks.stage import Stage
from grader.errors import BadInput

__all__ = ["Args", "Attempt", "Case", "Mistake", "Rules"]


class Mistake(NamedTuple):
    """A mistake of an author's own. Its functions are handed the tutor's `Evidence`."""

    id: str | None  # None gives the advice without filing it under a name.
    applies: Callable[[Any], object]
    advice: str | Callable[[Any], str]


class Rules(ABC):
    """The rules of one function."""

    mistakes: Sequence[Mistake] = ()  # The first that applies is named.
    growth = 1  # A right answer's work grows as this power of the input's size.
    # What a learner may type for a word: a regular expression, and its meaning.
    spelling = r".+", "a word"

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

    @abstractmethod
    def solve(self, *args: Any) -> Any:
        """A right answer."""

    @property
    @abstractmethod
    def examples(self) -> Sequence[Case]:
        """A few tiny public cases, which stand in for inputs that are too large or secret."""

    @abstractmethod
    def unseen(self, rng: Random) -> Sequence[Case]:
        """A few easy random cases, with different answers, that no constant or table passes."""

    @abstractmethod
    def smaller(self, *args: Any) -> Iterator[Args]:
        """Valid inputs that are simpler than this one, the boldest cuts first."""

    @property
    @abstractmethod
    def showcase(self) -> Case:
        """The case that lessons walk through and pictures draw."""

    @abstractmethod
    def stage(self, case: Case, answer: Any) -> Stage:
        """The graph behind a case, with whatever can be drawn of an answer."""

    @property
    def multiplying_routes(self) -> Sequence[Case]:
        """Two cases. The first has a few times the places of the second, and far more routes."""
        return ()

    @property
    def dead_ends(self) -> Sequence[Case]:
        """Tiny cases with no route, on which a search that forgets where it has been goes round."""
        return ()

    def between(self, begin: str, end: str) -> Case:
        """A case on real English words, for the steps that have a use for one."""
        raise BadInput("This step does not search from one word to another.")

    def sized(self, size: int) -> Case | None:
        """A case with about so many nodes, for `ladder cost`."""
        return None

    def from_typed(self, *args: Any) -> Args:
        """Finishes an input that a learner has typed, where any collection is still a list."""
        return args

    def refusal(self, *args: Any) -> str:
        """Why an input that a learner has typed is outside the task, if it is."""
        return ""

    def symptom(self, attempt: Attempt) -> Symptom:
        """How a wrong answer is wrong. It tells which moves could have caused it."""
        return "other"

    def accepts(self, case: Case, answer: Any) -> bool:
        return type(answer) is type(case.expected) and bool(answer == case.expected)

    def objection(self, case: Case, answer: Any) -> str:
        """Completes "returned 1, ..." for an answer that is not accepted."""
        return f"expected {spell(case.expected)}"
