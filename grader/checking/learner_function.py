"""The learner's function as a test sees it: a call in the engine looks like one in plain Python."""

import builtins
import inspect
import runpy
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from functools import cache, partial
from random import Random
from typing import Any, NoReturn

from grader.calls import describe
from grader.calls.describe import outcome
from grader.calls.limits import DEFAULT_SECONDS, Origin
from grader.calls.under_test import CheckFailed, SubmissionUnderTest
from grader.engine.instance import start
from grader.errors import BadInput
from grader.steps import Attempt, Case, Graph, Rules
from grader.steps.cases import NoAnswer
from grader.steps.declared import Suite

PUBLIC_SEED = "public"


class LearnerFunction:
    def __init__(
        self, under_test: SubmissionUnderTest, name: str, check: str, seed: str, origin: Origin
    ) -> None:
        self._under_test = under_test
        self._name = name
        self._check = check
        self._seed = seed
        self._origin = origin
        self._secret = origin in ("hidden", "extra")
        self._rules = under_test.rules(name)
        self._plain_calls: list[Attempt] = []

    def passes(self, *suites: Suite | Iterable[Case]) -> None:
        """Fail the check, with an explanation, at the first case that the function gets wrong."""
        __tracebackhide__ = True
        # Easy cases join each secret check, so that no constant passes one.
        cases = list(self._cases([*suites, _easy] if self._secret else suites, self._seed))
        small, large = [c for c in cases if not c.is_large], [c for c in cases if c.is_large]
        # Small cases first: they are quick, and they make better explanations. They go to the
        # engine's thread together, since each change of thread costs as much as one of them.
        failure = start(partial(self._first_failure, small)).result() or self._first_failure(large)
        if failure:
            stand_in = partial(self._stand_in, suites, failure.case)
            self._under_test.reject(self._name, failure, self._secret, stand_in)

    def __call__(self, *args: Any, seconds: float | None = None, **named: Any) -> Any:
        """Call the function and return its result as plain data, for a plain `assert`."""
        __tracebackhide__ = True
        if named:
            bound = self._signature().bind(*args, **named)
            bound.apply_defaults()
            args = bound.args
        about = "a large input" if (seconds or 0) > DEFAULT_SECONDS else ""
        if not self._rules.can_judge:  # No speed is asked for, so none of the table's limits apply.
            seconds = seconds or DEFAULT_SECONDS
        given = (deepcopy(arg) if self._rules.uses_the_solution else arg for arg in args)
        case = self._rules.case(*map(_as_graph, given), seconds=seconds, about=about)
        attempt = self._under_test.attempt(self._name, case, self._origin)
        if case.is_exact and not self._secret:
            print(attempt.reply.printed, end="")
        if error := as_raised_here(attempt, partial(self._reject, attempt)):
            raise error
        if not attempt.returned:
            self._reject(attempt)
        change_alike(args, attempt.reply.arguments)
        self._plain_calls.append(attempt)
        return deepcopy(attempt.answer) if case.is_exact else attempt.answer

    def explain_a_wrong_answer(self, error: BaseException | None = None) -> None:
        """Fail the check with an explanation, if a plain call was answered wrongly.

        `error` is what the test ended with. Where the answers are the solution's, a test that
        passes is right, since it may allow others.
        """
        __tracebackhide__ = True
        if self._rules.can_judge and (error or not self._rules.uses_the_solution):
            for attempt in filter(_is_wrong, self._plain_calls):
                self._reject(attempt)
        if error and self._plain_calls and self._rules.uses_the_solution:
            last = self._plain_calls[-1]
            raise CheckFailed(describe.failed_test(self._name, last, error, self._secret))

    def _reject(self, attempt: Attempt) -> NoReturn:
        self._under_test.reject(self._name, attempt, self._secret)

    def __repr__(self) -> str:
        return self._name

    def _signature(self) -> inspect.Signature:
        stub = self._under_test.submission.course.functions[self._name].stub
        return inspect.signature(runpy.run_path(str(stub))[self._name])

    def _first_failure(self, cases: list[Case]) -> Attempt | None:
        under_test, name, origin = self._under_test, self._name, self._origin
        needed = (case for case in cases if not under_test.is_spared(name, case, origin))
        attempts = (under_test.attempt(name, case, origin) for case in needed)
        return next((attempt for attempt in attempts if not attempt.passed), None)

    def _cases(self, suites: Iterable[Suite | Iterable[Case]], seed: str) -> Iterator[Case]:
        for suite in suites:
            yield from (
                _made(suite, self._rules, f"{seed}/{self._check}") if callable(suite) else suite
            )

    def _stand_in(self, suites: Iterable[Suite | Iterable[Case]], secret: Case) -> Case | None:
        public = self._cases(filter(callable, suites), PUBLIC_SEED)
        return next((case for case in public if case.about == secret.about), None)


def _easy(rules: Rules, rng: Random) -> Sequence[Case]:
    return rules.unseen(rng)


@cache
def _made(suite: Suite, rules: Rules, seed: str) -> list[Case]:
    """Cases, and their answers, are worked out once for a whole class."""
    cases = list(suite(rules, Random(seed)))
    for case in (case for case in cases if case.is_exact and isinstance(case.expected, NoAnswer)):
        happened = case.expected.in_full
        raise BadInput(f"On a case of the check {suite.__name__}, the solution {happened}.")
    return cases


def _as_graph(arg: Any) -> Any:
    """A test gives `links.get` for `neighbours`. As a `Graph`, it can be printed and shrunk."""
    links = getattr(arg, "__self__", None)
    return Graph(links) if isinstance(links, dict) else arg


def _is_wrong(attempt: Attempt) -> bool:
    try:
        return not attempt.right
    except Exception:  # The test's input is outside the task, so the rules cannot judge it.
        return False


class RaisedByTheLearner(Exception):
    """Stands for what the learner's code raised, so that `pytest.raises` can catch it."""

    reject: Callable[[], NoReturn]  # Fails the check, if the test did not expect it.

    def __str__(self) -> str:
        return str(self.args[0])


def as_raised_here(attempt: Attempt, reject: Callable[[], NoReturn]) -> Exception | None:
    """An exception of the same name and built-in class, if the call raised an ordinary one."""
    error = attempt.reply.error
    if not error or "Exception" not in error.kinds or outcome(attempt) != "error":
        return None
    kinds = (getattr(builtins, name, None) for name in error.kinds if "Group" not in name)
    kind = next(k for k in kinds if isinstance(k, type) and issubclass(k, Exception))
    name = error.type if error.type.isidentifier() else kind.__name__
    own: Any = type(name, (RaisedByTheLearner, kind), {"__init__": lambda self: None})
    raised: RaisedByTheLearner = own()
    raised.args, raised.reject = (error.text,), reject
    return raised


def change_alike(given: Sequence[Any], changed: Sequence[Any]) -> None:
    """Do to the test's own lists, sets and dicts what the call did to its copies."""
    for original, now in zip(given, changed):
        if type(original) is type(now) and isinstance(original, list | set | dict):
            original.clear()
            (original.extend if isinstance(original, list) else original.update)(now)
