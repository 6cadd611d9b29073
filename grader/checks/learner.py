"""The learner's function, as a check sees it."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from importlib import import_module
from random import Random
from typing import Any

from grader.checks.bench import Bench
from grader.checks.limits import DEFAULT_SECONDS, Origin
from grader.checks.rules import Case, Rules
from grader.course import Step

PUBLIC_SEED = "public"

Suite = Callable[[Any, Random], Iterable[Case]]  # Makes cases, given the function's rules.


def rules_of(step: Step, function: str) -> Rules:
    """A step's rules are in `tests/public/rules`, in a file with the name of its stub."""
    rules: Rules = getattr(import_module(f"rules.{step.module}"), function.upper())
    return rules


class LearnerFunction:
    def __init__(
        self, bench: Bench, step: Step, name: str, check: str, seed: str, origin: Origin
    ) -> None:
        self._bench = bench
        self._name = name
        self._check = check
        self._seed = seed
        self._origin = origin
        self._secret = origin != "public"
        self._rules = rules_of(step, name)

    def passes(self, *suites: Suite | Iterable[Case]) -> None:
        """Fail the check, with an explanation, at the first case that the function gets wrong."""
        __tracebackhide__ = True
        # Easy cases join each secret check, so that no constant passes one.
        cases = self._cases([*suites, _easy] if self._secret else suites, self._seed)
        # Small cases first: they are quick, and they make better explanations.
        for case in sorted(cases, key=lambda case: bool(case.about)):
            attempt = self._bench.attempt(self._name, case, self._origin)
            if not attempt.passed:
                public = (c for c in self._lazily(suites) if c.about == attempt.case.about)
                self._bench.reject(self._name, attempt, self._secret, lambda: next(public, None))  # noqa: B023

    def __call__(self, *args: Any, seconds: float | None = None) -> Any:
        """Call the function and return its result as plain data, for a plain `assert`."""
        __tracebackhide__ = True
        about = "a large input" if (seconds or 0) > DEFAULT_SECONDS else ""
        case = self._rules.case(*args, seconds=seconds, about=about)
        attempt = self._bench.attempt(self._name, case, self._origin)
        if not attempt.returned:
            self._bench.reject(self._name, attempt, self._secret)
        return attempt.answer

    def _cases(self, suites: Iterable[Suite | Iterable[Case]], seed: str) -> list[Case]:
        seed = f"{seed}/{self._check}"
        made = (_made(s, self._rules, seed) if callable(s) else s for s in suites)
        return [case for cases in made for case in cases]

    def _lazily(self, suites: Iterable[Suite | Iterable[Case]]) -> Iterable[Case]:
        """The suites' cases from the public seed."""
        yield from self._cases(filter(callable, suites), PUBLIC_SEED)


def _easy(rules: Rules, rng: Random) -> Sequence[Case]:
    return rules.unseen(rng)


@cache
def _made(suite: Suite, rules: Rules, seed: str) -> list[Case]:
    """Cases, and their answers, are worked out once for a whole class."""
    return list(suite(rules, Random(seed)))
