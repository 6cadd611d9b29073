"""Runs experiments on a function that has failed, within a budget."""

from collections.abc import Callable
from dataclasses import replace

from grader.calls.limits import Origin
from grader.engine.call import SECOND, Limit, Reply
from grader.engine.recording import Recording
from grader.engine.runner import Runner, Trace
from grader.recording.search import Reading
from grader.steps import Attempt, Case

BUDGET = SECOND // 2  # For all the experiments on one function.
QUICK_SHARE = 1 / 8  # Of a small public case's limit.
QUICK_EXPANSIONS = 300
COUNTING_LIMIT = Limit(SECOND // 20, 20_000)  # For a call whose work is measured.
RECORDING_LIMIT = Limit(SECOND // 16, 2000)
PROFILE_WORK = SECOND // 16
MAX_STEPS = 8000  # Of a recording.
MAX_ENDLESS_STEPS = 1500  # Enough to see it go round.


class OutOfTime(Exception):
    """The experiments have used their budget. What is known so far must do."""


class Experiments:
    """Makes further calls to one function, and remembers those that cannot come out otherwise."""

    def __init__(self, runner: Runner, limit_of: Callable[[Case, Origin], Limit]) -> None:
        self.runner = runner
        self._limit_of = limit_of
        self._budget = BUDGET
        self._probed: dict[tuple[Case, Trace], Attempt] = {}
        self._recorded: dict[Case, Recording] = {}
        self.reading: Reading | None = None  # Of its recordings, once that has been tested.

    def afresh(self, like: Attempt, *cases: Case) -> Attempt:
        """Make the calls in a new instance, with the limits that a check gave. Returns the last."""

        def limit(case: Case) -> Limit:
            is_alike = case.is_large and case.about == like.case.about
            return like.reply.limit if is_alike else self._limit_of(case, "public")

        self.runner.reset()
        return [self._run(case, limit(case)) for case in cases][-1]

    def quickly(self, case: Case) -> Attempt:
        """Make a call with a low limit, so that an endless loop costs little."""
        if (case, "") not in self._probed:
            limit = self._limit_of(replace(case, seconds=None, about=""), "public")
            quick = Limit(int(limit.instructions * QUICK_SHARE), QUICK_EXPANSIONS)
            self._probed[case, ""] = self._run(case, quick)
        return self._probed[case, ""]

    def counting_lines(self, case: Case) -> Attempt:
        if (case, "lines") not in self._probed:
            self._probed[case, "lines"] = self._run(case, COUNTING_LIMIT, "lines")
        return self._probed[case, "lines"]

    def measured(self, case: Case) -> Attempt:
        return self._run(case, COUNTING_LIMIT)

    def record(self, attempt: Attempt) -> Recording:
        """Record a call line by line. It is outside the budget, since it has the most to teach."""
        if attempt.case not in self._recorded:
            steps = MAX_ENDLESS_STEPS if attempt.is_endless else MAX_STEPS
            self._recorded[attempt.case] = self.runner.record(attempt.case, RECORDING_LIMIT, steps)
        return self._recorded[attempt.case]

    def profile(self, case: Case, limit: Limit) -> Reply:
        """Find the lines that the work goes into."""
        # Tracing about triples the cost of a line of Python.
        longer = limit._replace(instructions=min(2 * limit.instructions, PROFILE_WORK))
        self.runner.reset()
        traced = self.runner.run(case, longer, "profile" if case.is_large else "glance")
        self.runner.reset()
        return traced

    def _run(self, case: Case, limit: Limit, trace: Trace = "") -> Attempt:
        if self._budget < 0:
            raise OutOfTime
        loaded = self.runner.loading_cost
        reply = self.runner.run(case, limit, trace)
        self._budget -= reply.cost + self.runner.loading_cost - loaded
        return Attempt(case, reply)
