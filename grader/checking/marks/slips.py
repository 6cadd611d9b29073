"""Finds out whether a function fails its checks only through modelled mistakes.

The checks are run again, with the mistakes taken out of each answer before the check
sees it. That serves generated cases, plain asserts and an instructor's own checks alike.
"""

import contextlib
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

from grader.calls.limits import Origin
from grader.calls.under_test import CheckFailed, SubmissionUnderTest
from grader.checking.checks import Check, Ran, RunCheck
from grader.engine.call import Operation
from grader.steps import Attempt, Case, Model
from grader.steps.models import LEFTOVER_STATE, Fit, as_meant, needed_for

MAX_SLIPS = 2


class Retried(NamedTuple):
    """How a function's checks went once its slips were taken out."""

    slips: Sequence[Model]
    excused: Mapping[Check, Sequence[Model]]  # Those that pass, and the slips that each needed.
    failures: Mapping[Check, Ran]  # Those that still fail.


def retried(
    under_test: SubmissionUnderTest,
    function: str,
    checks: Sequence[Check],
    run: RunCheck,
    known: list[Model],
) -> Retried | None:
    """None if no models explain the function. `known` slips are out of its code already."""
    usual = _WithoutSlips(under_test, function, known)
    for attempt in sorted(usual.made.values(), key=lambda attempt: attempt.right):
        usual.observe(attempt)
    if found := usual.retry(checks, run):
        return found
    afresh = _WithoutSlips(under_test, function, [*known, LEFTOVER_STATE])
    failures = usual.fit.failures
    if any(map(afresh.answers_otherwise, failures[:2] + failures[2:][-1:])):
        return afresh.retry(checks, run)
    return None


class _WithoutSlips(SubmissionUnderTest):
    """Gives a check the right answer wherever the function's own agrees with the models."""

    def __init__(self, first: SubmissionUnderTest, function: str, in_the_call: list[Model]) -> None:
        super().__init__(first.submission, first.limits, first.compiler)
        self.fatal = first.fatal
        self.allowances = first.allowances
        self._function, self._in_the_call = function, in_the_call
        slips = [model for model in self.rules(function).models if model.is_slip]
        self.fit = Fit(slips, MAX_SLIPS - len(in_the_call))
        self.made = {} if in_the_call else first.attempts_at(function)  # None is made twice.
        self._real: list[Attempt] = []

    def retry(self, checks: Sequence[Check], run: RunCheck) -> Retried | None:
        ran = {}
        for check in checks:
            if self.fit.models is None:
                return None
            self._real = []
            ran[check] = run(check, self, None), self._real
        try:
            # The checks' own cases may not tell one missing move from several.
            is_misread = any(model.misread for model in self.fit.models or ())
            examples = self.rules(self._function).examples if is_misread else ()
            for case in chain(examples, self.fit.sharper_cases()):
                self.attempt(self._function, case, "hidden")
        except CheckFailed:  # It has used up its allowance.
            return None
        finally:
            self.close()
        if self.fit.models is None or not self.fit.has_varied_answers:
            return None
        is_ever_stopped = any(one.stopped for _, attempts in ran.values() for one in attempts)
        excused = {}
        for check, (again, attempts) in ran.items():
            needed = needed_for(self.fit.models, attempts)
            # A search that lacks some moves may end early, and then its speed here shows nothing.
            is_untested = check.kind == "speed" and any(slip.misread for slip in needed or ())
            if again.result.passed and needed is not None and not (is_untested and is_ever_stopped):
                excused[check] = [*self._in_the_call, *needed]
        slips = [*self._in_the_call, *self.fit.models]
        failures = {check: again for check, (again, _) in ran.items() if not again.result.passed}
        return Retried(slips, excused, failures) if slips else None

    def observe(self, attempt: Attempt) -> None:
        if not attempt.case.is_large:
            self.fit.observe(attempt)

    def answers_otherwise(self, failure: Attempt) -> bool:
        """Whether a call that failed after others goes differently when it is made first."""
        if failure.stopped:
            return False
        with contextlib.suppress(CheckFailed):  # The code may not load a second time.
            reply = super().attempt(self._function, failure.case, "hidden").reply
            return (reply.ending, reply.value) != (failure.reply.ending, failure.answer)
        return False

    def attempt(
        self, function: str, case: Case, origin: Origin, operation: Operation | None = None
    ) -> Attempt:
        if function != self._function:
            return super().attempt(function, case, origin, operation)
        attempt = self.made.get(case) or self._made_now(case, origin, operation)
        if origin == "extra" and not case.is_in_the_task:
            return attempt
        self._real.append(attempt)
        if case not in self.made:
            self.observe(attempt)
        if attempt.passed or not (meant := as_meant(self.fit.models or (), attempt)):
            return attempt
        return Attempt(
            case, replace(meant.reply, value=case.expected, live=deepcopy(case.expected))
        )

    def _made_now(self, case: Case, origin: Origin, operation: Operation | None) -> Attempt:
        call = partial(super().attempt, self._function, origin=origin, operation=operation)
        if LEFTOVER_STATE not in self._in_the_call:
            return call(case)

        def afresh(one: Case) -> Attempt:
            self.close()
            return call(one)

        whole = afresh(case)
        if not (whole.returned and not whole.right and case.is_several):
            return whole
        singles = (afresh(replace(case, args=(one, *case.args[1:]))) for one in case.args[0])
        return Attempt(case, replace(whole.reply, value=[single.answer for single in singles]))
