"""Models of mistakes, and the search for those that reproduce a function's answers.

A model is the right answer, worked out with one mistake made on purpose. The mistake is in how the
problem is read, or in how the answer is given. Code has a model's mistake if it agrees with the
model on every small case that is run, and with the right answer on fewer. Two models may combine.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from itertools import chain, combinations
from typing import Any

from grader.engine.call import Reply
from grader.steps.cases import Attempt, Case

Correction = Callable[[Case, Reply], Reply]

UNLIKE_THE_MODEL = object()  # What a mend makes of an answer that its model never gives.


@dataclass(frozen=True, eq=False)
class Model:
    """One mistake, described so that any answer can be tested for it."""

    id: str | None
    does: str  # Completes "The code ...".
    advice: str
    # The case as code with this mistake sees it. There are several if that depends on its style.
    misread: Callable[[Case], Iterable[Case]] | None = None
    mend: Correction | None = None  # Turns the model's answer back into the right one.
    is_slip: bool = True  # If not, it only explains: little of the task is left, to earn points.
    # A case rewritten to test the model harder, where other faults could pass for this one.
    sharpen: Callable[[Case], Case | None] | None = None


# These two are in how the function is called, so whoever calls it has to try them.
NEAR_NAME = Model(
    "wrong-name", "gives the function another name", "The checks look for the exact name."
)
LEFTOVER_STATE = Model(
    "state-between-calls",
    "keeps something from one call to the next",
    "A global variable, a class attribute or a default argument such as `seen=set()` is made once "
    "only: make it afresh in each call.",
)
# Whoever has found the edit says what it is.
SMALL_EDIT = Model("small-edit", "needs one small edit", "")


def solved_by(solve: Callable[..., Any], case: Case) -> list[Case]:
    """A misreading of the case, in which this function gives the right answer."""
    misled: Any = copy(case.rules)
    misled.solve = solve
    return [replace(case, rules=misled)]


def undoing(undo: Callable[[Case, Any], Any]) -> Correction:
    """A mend that changes only the value that is returned."""

    def mend(case: Case, reply: Reply) -> Reply:
        has_a_value = reply.ending == "returned"
        return replace(reply, value=undo(case, reply.value)) if has_a_value else reply

    return mend


def raising(applies: Callable[[Case], object], *errors: str) -> Correction:
    """A mend for code that raises one of these errors, on the cases to which this applies."""

    def mend(case: Case, reply: Reply) -> Reply:
        if reply.error and reply.error.type in errors and applies(case):
            return replace(reply, ending="returned", error=None, value=case.expected)
        return reply

    return mend


def as_meant(models: Sequence[Model], attempt: Attempt) -> Attempt | None:
    """The attempt with the models' mistakes taken out, if that makes it right."""
    for case in _readings(models, attempt.case):
        reply = attempt.reply
        for model in models:
            reply = model.mend(case, reply) if model.mend else reply
        is_unchanged = case is attempt.case and reply is attempt.reply
        if (meant := attempt if is_unchanged else Attempt(case, reply)).right:
            return meant
    return None


def needed_for(models: Sequence[Model], attempts: Iterable[Attempt]) -> Sequence[Model] | None:
    """The fewest of the models that account for every failure among the attempts."""
    failures = [attempt for attempt in attempts if not attempt.passed]
    fitting = (s for s in _up_to(len(models), models) if all(as_meant(s, f) for f in failures))
    return next(fitting, None)


class Fit:
    """The simplest models that agree with every attempt so far.

    It holds one guess, which begins as "no mistake". When an attempt contradicts the guess, it
    moves on to the next that agrees with them all: single models first, and then pairs.
    """

    def __init__(self, models: Sequence[Model], most: int = 2) -> None:
        self._guesses = _up_to(most, models)
        self._ruled_out_by: dict[Model, Attempt] = {}
        self.attempts: list[Attempt] = []
        self.failures: list[Attempt] = []
        self.models: Sequence[Model] | None = next(self._guesses)  # None once nothing fits.

    def observe(self, attempt: Attempt) -> None:
        if self.models is None:
            return
        self.attempts.append(attempt)
        if not attempt.right:
            self.failures.append(attempt)
        if not as_meant(self.models, attempt):
            self.models = next(filter(self._agrees, self._guesses), None)

    def sharper_cases(self) -> Iterator[Case]:
        """Further cases for the present guess, for as long as any guess is left."""
        cases = [attempt.case for attempt in self.attempts]
        for sharpen in [model.sharpen for model in self.models or () if model.sharpen]:
            for case in filter(None, map(sharpen, cases)):
                if self.models is not None:
                    yield case

    @property
    def has_varied_answers(self) -> bool:
        """Whether the answers still vary, so that no constant could agree with the models."""
        right = {repr(attempt.case.expected) for attempt in self.attempts}
        meant = (as_meant(self.models or (), attempt) for attempt in self.attempts)
        return len({repr(one.case.expected) for one in meant if one}) >= min(3, len(right))

    def _agrees(self, guess: Sequence[Model]) -> bool:
        # What ruled out a model by itself nearly always rules out the pairs that it is in.
        likely = (self._ruled_out_by[model] for model in guess if model in self._ruled_out_by)
        for attempt in chain(likely, self.failures, self.attempts):
            if not as_meant(guess, attempt):
                self._ruled_out_by.setdefault(guess[0], attempt)
                return False
        return True


def _up_to(most: int, models: Sequence[Model]) -> Iterator[Sequence[Model]]:
    return chain.from_iterable(combinations(models, size) for size in range(most + 1))


def _readings(models: Sequence[Model], case: Case) -> list[Case]:
    cases = [case]
    for model in models:
        if model.misread:
            for one in (one for one in cases if model not in one.misreadings):
                one.misreadings[model] = list(model.misread(one))
            cases = [reading for one in cases for reading in one.misreadings[model]]
    return cases
