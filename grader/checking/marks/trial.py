"""Runs a wrong function on inputs that no seed chooses, to see what it is worth."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from grader.calls.under_test import SubmissionUnderTest
from grader.engine.call import SECOND, Limit, Reply
from grader.engine.recording import Recording
from grader.engine.runner import Allowance, NotLoaded
from grader.steps import Attempt, Case
from grader.tutor.experiments import MAX_ENDLESS_STEPS, MAX_STEPS, QUICK_EXPANSIONS, RECORDING_LIMIT

_SECONDS = 6  # For all of a trial's calls and top-level code.
_COSTLY = SECOND // 500  # No recording would hold the whole of such a call.


class Trial:
    """It has an instance and a budget of its own, so what the checks have used changes nothing."""

    def __init__(
        self, under_test: SubmissionUnderTest, function: str, seconds: float = _SECONDS
    ) -> None:
        self.under_test, self.function, self.rules = (
            under_test,
            function,
            under_test.rules(function),
        )
        budget = Allowance(seconds * SECOND * under_test.limits.multiplier)
        self.runner = under_test.new_runner(function, budget)
        self._attempts: dict[Case, Attempt] = {}
        self._recordings: dict[Case, Recording] = {}

    def limit(self, case: Case) -> Limit:
        usual = replace(self.under_test.limits, headroom=1).of(self.function, case, "public")
        return usual if case.is_large else usual._replace(expansions=QUICK_EXPANSIONS)

    def attempt(self, case: Case) -> Attempt:
        if case not in self._attempts:
            self._attempts[case] = self.run(case, self.limit(case))
        return self._attempts[case]

    def attempts(self, cases: Iterable[Case]) -> Iterator[Attempt]:
        return map(self.attempt, cases)

    def run(self, case: Case, limit: Limit) -> Attempt:
        try:
            attempt = Attempt(case, self.runner.run(case, limit))
        except NotLoaded:
            return Attempt(case, Reply(limit, "time"))
        try:
            _ = attempt.right
        except Exception:  # An edit can give answers that no author has foreseen.
            return Attempt(case, Reply(limit, "garbled"))
        return attempt

    def recording(self, attempt: Attempt) -> Recording:
        if attempt.case not in self._recordings:
            is_long = attempt.is_endless or attempt.reply.cost > _COSTLY
            steps = MAX_ENDLESS_STEPS if is_long else MAX_STEPS
            try:
                recording = self.runner.record(attempt.case, RECORDING_LIMIT, steps)
            except NotLoaded:
                recording = Recording([], 0)
            self._recordings[attempt.case] = recording
        return self._recordings[attempt.case]
