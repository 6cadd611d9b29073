"""An input to a learner's function, and an attempt at it."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, Protocol

from grader.engine.call import Call, Reply
from grader.steps.named_problem import NamedProblem

SMALL_EXPANSIONS = 4000  # A small case takes a slow but correct answer a few hundred.

Args = tuple[Any, ...]
# It was stopped or repeated itself; found no route; found one that is too long; found only some of
# the routes; or is wrong in another way.
Symptom = Literal["slow", "gave up", "too long", "incomplete", "other"]


class Graph(dict[str, list[str]]):
    """A small graph, written out, that serves as a `neighbours` argument."""

    def __call__(self, word: str) -> list[str]:
        return list(self.get(word, ()))


@dataclass(frozen=True)
class NoAnswer:
    """What stands for the right answer to an input where the reference solution gives none."""

    happened: str = ""  # Such as "raises ValueError". In a learners' pack, it is not known.
    where: str = ""  # For the author: " on line 3 of solutions/a.py".
    error: str = ""  # The class of the exception, if it raises one.

    @property
    def in_full(self) -> str:
        return self.happened + self.where or "has left no answer in this pack"


class CaseRules(Protocol):
    """The part of a function's `Rules` that says what is right."""

    @property
    def uses_the_solution(self) -> bool: ...

    def solve(self, *args: Any) -> Any: ...

    def accepts(self, case: "Case", answer: Any) -> bool: ...

    def objection(self, case: "Case", answer: Any) -> str: ...

    def refusal(self, *args: Any) -> str: ...

    def named_problem(self, case: "Case", answer: Any) -> NamedProblem: ...

    def symptom(self, attempt: "Attempt") -> Symptom: ...


@dataclass(frozen=True, eq=False)
class Case(Call):
    rules: CaseRules
    seconds: float | None = None  # Its own limit. Without one, the course's limits.toml decides.
    expansions: int = SMALL_EXPANSIONS
    about: str = ""  # Describes a large case, which is neither printed nor shrunk.
    once: bool = False  # No word may be expanded twice.
    reference_cost: int = 0  # If it is known, the limit is a multiple of it.
    # A smaller case of its kind. In a public check, code that passes that is spared this one.
    trial: "Case | None" = None
    # What each model of a mistake takes this case for. They are worked out once for a class.
    misreadings: dict[object, list["Case"]] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def expected(self) -> Any:
        return self.rules.solve(*self.args)

    @property
    def is_large(self) -> bool:
        return bool(self.about)

    @property
    def is_exact(self) -> bool:
        return self.rules.uses_the_solution

    def problem(self, answer: Any = None) -> NamedProblem:
        return self.rules.named_problem(self, answer)

    @property
    def is_in_the_task(self) -> bool:
        """An instructor's or a learner's own test may have an input that the rules cannot judge."""
        try:
            is_known = not isinstance(self.expected, NoAnswer)
            is_sound = is_known and self.rules.accepts(self, self.expected)
            return is_sound and not self.rules.refusal(*self.args)
        except Exception:
            return False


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

    @property
    def is_endless(self) -> bool:
        return self.stopped or self.raised("RecursionError")

    def raised(self, *types: str) -> bool:
        return self.reply.error is not None and self.reply.error.type in types

    def fails_like(self, other: "Attempt") -> bool:
        return not self.passed and self.manner == other.manner

    @property
    def manner(self) -> object:
        """How the call ended, for telling one kind of failure from another."""
        if self.stopped:
            return "stopped"
        return self.reply.error.type if self.reply.error else (self.reply.ending, self.right)
