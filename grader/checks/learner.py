"""The learner's function, as a check sees it."""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib import import_module
from random import Random
from typing import Any

from grader.checks.bench import Bench
from grader.checks.rules import SMALL_SECONDS, Case, Rules
from grader.course import Step

PUBLIC_SEED = "public"


def rules_of(step: Step, function: str) -> Rules:
    """A step's rules are in `tests/public/rules`, in a file with the name of its stub."""
    rules: Rules = getattr(import_module(f"rules.{step.module}"), function.upper())
    return rules


class LearnerFunction:
    def __init__(
        self, bench: Bench, step: Step, name: str, check: str, seed: str, secret: bool
    ) -> None:
        self._bench = bench
        self._step = step
        self._name = name
        self._check = check
        self._seed = seed
        self._secret = secret
        self._rules = rules_of(step, name)

    def passes(self, cases: Iterable[Case]) -> None:
        """Fail the check, with an explanation, at the first case that the function gets wrong."""
        __tracebackhide__ = True
        unseen = _unseen(self._rules, f"{self._seed}/{self._check}")
        # Small cases first: they are quick, and they make better explanations.
        for case in sorted([*cases, *unseen], key=lambda case: bool(case.about)):
            attempt = self._bench.attempt(self._step, self._name, case)
            if not attempt.passed:
                secret = self._secret or case in unseen and self._seed != PUBLIC_SEED
                self._bench.reject(self._name, attempt, secret, on_topic=case not in unseen)

    def __call__(self, *args: Any, seconds: float = SMALL_SECONDS) -> Any:
        """Call the function and return its result as plain data, for a plain `assert`."""
        __tracebackhide__ = True
        about = "a large input" if seconds > SMALL_SECONDS else ""
        case = self._rules.case(*args, seconds=seconds, about=about)
        attempt = self._bench.attempt(self._step, self._name, case)
        if not attempt.returned:
            self._bench.reject(self._name, attempt, self._secret)
        return attempt.answer


@cache
def _unseen(rules: Rules, seed: str) -> Sequence[Case]:
    return rules.unseen(Random(seed))
