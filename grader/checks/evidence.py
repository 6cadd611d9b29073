"""Experiments on a learner's function, made after it has failed, to find out why."""

import ast
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from grader.checks.rules import Attempt, Case
from grader.runner.call import Call, Place
from grader.runner.limits import Pace
from grader.runner.runner import Runner
from grader.submission.answers import Submission
from grader.submission.source import Source

QUICK_SECONDS = 0.06
QUICK_EXPANSIONS = 300
BUDGET_SECONDS = 4.0  # For all the experiments on one function.


class OutOfTime(Exception):
    """The experiments have used their budget. What is known so far must do."""


class Lab:
    """Runs experiments within a budget. None of them changes a mark."""

    def __init__(self, runner: Runner, pace: Pace) -> None:
        self._runner = runner
        self._budget = pace.scaled(BUDGET_SECONDS)
        self._probed: dict[tuple[Case, bool], Attempt] = {}

    def afresh(self, *cases: Case) -> Attempt:
        """Make the calls in a new child, under their own limits. Returns the last."""
        self._runner.reset()
        return [self._run(case, case) for case in cases][-1]

    def quickly(self, case: Case) -> Attempt:
        return self._run(case, Call(case.args, QUICK_SECONDS, QUICK_EXPANSIONS))

    def probe(self, case: Case, count_lines: bool = False) -> Attempt:
        if (case, count_lines) not in self._probed:
            attempt = self._run(case, case, count_lines=True) if count_lines else self.quickly(case)
            self._probed[case, count_lines] = attempt
        return self._probed[case, count_lines]

    def _run(self, case: Case, call: Call, count_lines: bool = False) -> Attempt:
        if self._budget < 0:
            raise OutOfTime
        loaded = self._runner.loading_cost
        reply = self._runner.run(call, count_lines)
        self._budget -= max(reply.cost, reply.seconds) + self._runner.loading_cost - loaded
        return Attempt(case, reply)


@dataclass
class Evidence:
    """What a `Mistake` may consult: the failure, probes of its own, and the code."""

    failure: Attempt
    lab: Lab
    submission: Submission
    source: Source

    def attempts(self, cases: Iterable[Case]) -> Iterator[Attempt]:
        return map(self.lab.probe, cases)

    def right(self, cases: Iterable[Case]) -> bool:
        return all(attempt.right for attempt in self.attempts(cases))

    def failures(self, cases: Iterable[Case]) -> list[Attempt]:
        return [attempt for attempt in self.attempts(cases) if not attempt.right]

    def work(self, case: Case) -> float:
        """How many lines of Python the call runs."""
        attempt = self.lab.probe(case, count_lines=True)
        return max(1, attempt.reply.lines_run) if attempt.returned else float("inf")

    @cached_property
    def code(self) -> str:
        """The answer's file, without comments."""
        return "\n".join(map(ast.unparse, self.source.statements))

    @cached_property
    def busiest_line(self) -> str:
        """The line that took most of the time, if one did."""
        samples = self.failure.reply.samples
        for place, times in busiest_places(samples)[:1]:
            if times * 2 > len(samples):
                return self.submission.cells[place.label].line(place.line).partition("#")[0]
        return ""


def busiest_places(samples: list[list[Place]]) -> list[tuple[Place, int]]:
    return Counter(stack[-1] for stack in samples).most_common()
