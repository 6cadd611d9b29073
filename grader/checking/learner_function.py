"""The learner's function as a test sees it: a call in the engine looks like one in plain Python."""

import inspect
import marshal
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from functools import cache, partial
from random import Random
from typing import Any, NoReturn

from grader.calls.describe import outcome
from grader.calls.limits import DEFAULT_SECONDS, Origin
from grader.calls.link_to_code import as_plain
from grader.calls.under_test import SubmissionUnderTest
from grader.checking.authors_test import AuthorsTest
from grader.engine.call import SECOND, Limit
from grader.engine.guest.link import Remote, error_like
from grader.engine.instance import start
from grader.errors import BadInput
from grader.steps import Attempt, Case, Graph, Rules
from grader.steps.cases import NoAnswer
from grader.steps.declared import Suite

PUBLIC_SEED = "public"


class LearnerFunction:
    """It stands for a function or a class. In a lenient step, only plain copies cross over."""

    def __init__(
        self,
        under_test: SubmissionUnderTest,
        name: str,
        check: str,
        seed: str,
        origin: Origin,
        test: AuthorsTest,
    ) -> None:
        self._under_test = under_test
        self._name = self.__name__ = name
        self._check = check
        self._seed = seed
        self._origin = origin
        self._test = test
        self._secret = origin in ("hidden", "extra")
        self._rules = under_test.rules(name)
        self._step = under_test.submission.course.functions[name]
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

    def __call__(self, /, *args: Any, **named: Any) -> Any:
        """Call the function. `seconds=` sets its limit, unless it has a parameter of that name."""
        __tracebackhide__ = True
        parameters = self._step.parameters(self._name) if named else []
        seconds = None if "seconds" in parameters else named.pop("seconds", None)
        rest = parameters[len(args) :][: len(named)]
        in_order = [*args, *map(named.get, rest)] if set(rest) == named.keys() else None
        if self._step.is_lenient:
            if in_order is None:
                raise TypeError(f"{self._name} takes {', '.join(parameters)}")
            return self._call_plainly(self._case(in_order, seconds))
        use = self._test.use(self._name, "call", list(args), named)
        if in_order is None or not (self._test.is_simple and all(map(_is_plain, in_order))):
            limit = self._under_test.limits.of(
                self._name, self._case([], seconds or DEFAULT_SECONDS), self._origin
            )
            return self._test.do(self._name, use, limit).live
        attempt = self._test.attempt(
            self._name, use, self._case(deepcopy(list(map(_as_graph, in_order))), seconds)
        )
        if not isinstance(attempt.reply.live, Remote):  # Only the test can judge a generator.
            self._plain_calls.append(attempt)
        return attempt.reply.live

    def __getattr__(self, name: str) -> Any:
        """Give a member of the learner's class, such as a class method."""
        is_a_class = any(one.unwritten for one in self._step.functions if one.name == self._name)
        if name.startswith("_") or not is_a_class:
            raise AttributeError(name)
        return self._on_the_class("getattr", name)

    def __instancecheck__(self, value: object) -> bool:
        return isinstance(value, Remote) and bool(self._on_the_class("instancecheck", value))

    def _on_the_class(self, action: str, argument: object) -> Any:
        use = self._test.use(self._name, action, [argument], {})
        return self._test.do(self._name, use, Limit(int(DEFAULT_SECONDS * SECOND), 0)).live

    def _case(self, args: list[Any], seconds: float | None) -> Case:
        about = "a large input" if args and (seconds or 0) > DEFAULT_SECONDS else ""
        if not self._rules.can_judge:  # No speed is asked for, so none of the table's limits apply.
            seconds = seconds or DEFAULT_SECONDS
        return self._rules.case(*map(_as_graph, args), seconds=seconds, about=about)

    def _call_plainly(self, case: Case) -> Any:
        __tracebackhide__ = True
        attempt = self._under_test.attempt(self._name, case, self._origin)
        error = attempt.reply.error
        if error and "Exception" in error.kinds and outcome(attempt) == "error":
            raised = error_like(error.type, error.kinds[0], error.text, [error.text])
            self._test.raised.append((raised, partial(self._reject, attempt)))
            raise raised
        if not attempt.returned:
            self._reject(attempt)
        self._plain_calls.append(attempt)
        return attempt.answer

    def explain_a_wrong_answer(self, error: BaseException | None = None) -> None:
        """Fail the check with an explanation, if a plain call was answered wrongly.

        `error` is what the test ended with. Where the answers are the solution's, a test that
        passes is right, since it may allow others.
        """
        __tracebackhide__ = True
        if self._rules.can_judge and (error or not self._rules.uses_the_solution):
            for attempt in filter(_is_wrong, self._plain_calls):
                self._reject(attempt)

    def _reject(self, attempt: Attempt) -> NoReturn:
        self._under_test.reject(self._name, attempt, self._secret)

    def __repr__(self) -> str:
        return self._name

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


def _is_plain(arg: Any) -> bool:
    """Whether a `Case` can hold it, so that the call can be made again."""
    if isinstance(links := _as_graph(arg), Graph):
        words = (word for near in links.values() for word in (near if type(near) is list else [0]))
        return all(type(word) is str for word in [*links, *words])
    try:
        marshal.dumps(arg)
    except ValueError:
        return False
    return bool(as_plain(arg, exact=True) == arg)


def _as_graph(arg: Any) -> Any:
    """A test gives `links.get` for `neighbours`. As a `Graph`, it can be printed and shrunk."""
    links = arg.__self__ if inspect.isbuiltin(arg) else None
    return Graph(links) if isinstance(links, dict) else arg


def _is_wrong(attempt: Attempt) -> bool:
    try:
        return not attempt.right
    except Exception:  # The test's input is outside the task, so the rules cannot judge it.
        return False
