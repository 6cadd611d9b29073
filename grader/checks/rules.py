"""What a step tells the grader: its right answers, smaller inputs, and typical mistakes."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from grader.checks.spelling import spell
from grader.checks.stage import Stage
from grader.engine.call import Call, Reply
from grader.errors import BadInput

if TYPE_CHECKING:
    from grader.checks.evidence import Evidence

SMALL_EXPANSIONS = 4000  # A small case takes a slow but correct answer a few hundred.

Args = tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Case(Call):
    rules: "Rules"
    seconds: float | None = None  # Its own limit. Without one, the course's limits.toml decides.
    expansions: int = SMALL_EXPANSIONS
    about: str = ""  # Describes a large case, which is neither printed nor shrunk.
    once: bool = False  # No word may be expanded twice.

    @cached_property
    def expected(self) -> Any:
        return self.rules.solve(*self.args)


class Mistake(NamedTuple):
    id: str | None  # None gives the advice without filing it under a name.
    applies: Callable[["Evidence"], object]
    advice: str | Callable[["Evidence"], str]


class Rules(ABC):
    """The rules of one function."""

    mistakes: Sequence[Mistake] = ()  # The first that applies is named.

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

    def between(self, begin: str, end: str) -> Case:
        """A case on real English words, for the steps that have a use for one."""
        raise BadInput("This step does not search from one word to another.")

    def accepts(self, case: Case, answer: Any) -> bool:
        return type(answer) is type(case.expected) and bool(answer == case.expected)

    def objection(self, case: Case, answer: Any) -> str:
        """Completes "returned 1, ..." for an answer that is not accepted."""
        return f"expected {spell(case.expected)}"


@dataclass(frozen=True)
class Attempt:
    """A case, and what the learner's code made of it."""

    case: Case
    reply: Reply

    @property
    def answer(self) -> Any:
        return self.reply.value

    @property
    def returned(self) -> bool:
        return self.reply.ending == "returned"

    @cached_property
    def right(self) -> bool:
        return self.returned and self.case.rules.accepts(self.case, self.answer)

    @cached_property
    def repeats(self) -> dict[str, int]:
        return {word: times for word, times in Counter(self.reply.expanded).items() if times > 1}

    @property
    def passed(self) -> bool:
        return self.right and not (self.case.once and self.repeats)

    @property
    def stopped(self) -> bool:
        """It was still running when it reached a limit."""
        return self.reply.ending in ("time", "expansions", "memory")

    def raised(self, *types: str) -> bool:
        return self.reply.error is not None and self.reply.error.type in types

    def fails_like(self, other: "Attempt") -> bool:
        return not self.passed and self._manner == other._manner

    @property
    def _manner(self) -> object:
        if self.stopped:
            return "stopped"
        return self.reply.error.type if self.reply.error else (self.reply.ending, self.right)
