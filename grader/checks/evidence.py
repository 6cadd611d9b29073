"""Experiments on a learner's function, made after it has failed, to find out why."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Generic, TypeVar

from grader.checks.cases import Attempt, Case, Symptom
from grader.checks.limits import Origin
from grader.checks.recorded.ground import WrongMove
from grader.checks.recorded.search import RecordedSearch
from grader.checks.recorded.slips import Slip, endless_loop, first_slip
from grader.checks.recorded.wrong_moves import first_wrong_move
from grader.engine.call import SECOND, Each, Limit, Place, Reply
from grader.engine.recording import Recording
from grader.engine.runner import Runner, Trace
from grader.submission.answers import Submission
from grader.submission.source import Source

StepRules = TypeVar("StepRules", covariant=True)

QUICK_SHARE = 1 / 8  # Of a small public case's limit.
QUICK_EXPANSIONS = 300
BUDGET = SECOND // 2  # For all the experiments on one function.
COUNTING_LIMIT = Limit(SECOND // 20, 20_000)  # For a call whose lines are counted.
RECORDING_LIMIT = Limit(SECOND // 16, 2000)
MAX_STEPS = 8000  # Of a recording.
MAX_ENDLESS_STEPS = 1500  # Enough to see it go round.


class OutOfTime(Exception):
    """The experiments have used their budget. What is known so far must do."""


class Lab:
    """Runs experiments within a budget. None of them changes a mark."""

    def __init__(self, runner: Runner, limit_of: Callable[[Case, Origin], Limit]) -> None:
        self._runner = runner
        self._limit_of = limit_of
        self._budget = BUDGET
        self._probed: dict[tuple[Case, bool], Attempt] = {}
        self._recorded: dict[Case, Recording] = {}
        self._profiles: dict[str, Reply] = {}

    @property
    def skipped(self) -> dict[Place, str]:
        """The top-level statements that failed, and how."""
        return self._runner.skipped

    def afresh(self, like: Attempt, *cases: Case) -> Attempt:
        """Make the calls in a new instance, with the limits that a check gave. Returns the last."""
        self._runner.reset()

        def limit(case: Case) -> Limit:
            return (
                like.reply.limit
                if case.about == like.case.about
                else self._limit_of(case, "public")
            )

        return [self._run(case, limit(case)) for case in cases][-1]

    def quickly(self, case: Case) -> Attempt:
        limit = self._limit_of(replace(case, seconds=None, about=""), "public")
        return self._run(case, Limit(int(limit.instructions * QUICK_SHARE), QUICK_EXPANSIONS))

    def probe(self, case: Case, count_lines: bool = False) -> Attempt:
        if (case, count_lines) not in self._probed:
            attempt = (
                self._run(case, COUNTING_LIMIT, "lines") if count_lines else self.quickly(case)
            )
            self._probed[case, count_lines] = attempt
        return self._probed[case, count_lines]

    def measured(self, case: Case) -> Attempt:
        return self._run(case, COUNTING_LIMIT)

    def record(self, attempt: Attempt) -> Recording:
        """It is outside the budget, since it has the most to teach."""
        if attempt.case not in self._recorded:
            steps = MAX_ENDLESS_STEPS if attempt.is_endless else MAX_STEPS
            self._recorded[attempt.case] = self._runner.record(attempt.case, RECORDING_LIMIT, steps)
        return self._recorded[attempt.case]

    def profiled(self, failure: Attempt, case: Case) -> Attempt:
        """The failure, with the lines that the work goes into on this case."""
        limit = failure.reply.limit
        if not (traced := self._profiles.get(case.about)):
            # Tracing about triples the cost of a line of Python.
            longer = limit._replace(instructions=min(2 * limit.instructions, SECOND // 3))
            self._runner.reset()
            traced = self._runner.run(case, longer, "profile" if case.about else "glance")
            self._runner.reset()
            self._profiles |= {case.about: traced} if case.about else {}
        swollen = not case.about and Attempt(case, traced).raised("MemoryError")
        ending = "memory" if swollen else failure.reply.ending
        reply = replace(failure.reply, ending=ending, shares=traced.shares, depth=traced.depth)
        return Attempt(failure.case, reply)

    def _run(self, case: Case, limit: Limit, trace: Trace = "") -> Attempt:
        if self._budget < 0:
            raise OutOfTime
        loaded = self._runner.loading_cost
        reply = self._runner.run(case, limit, trace)
        self._budget -= reply.cost + self._runner.loading_cost - loaded
        return Attempt(case, reply)


@dataclass(frozen=True)
class Evidence(Generic[StepRules]):
    """What a `Mistake` may consult: the failure, probes of its own, and the code."""

    rules: StepRules
    failure: Attempt
    lab: Lab
    submission: Submission
    source: Source

    @property
    def too_slow(self) -> bool:
        """It was stopped on a large case."""
        return self.failure.stopped and bool(self.failure.case.about)

    @cached_property
    def search(self) -> RecordedSearch | None:
        """The failure, line by line. A large case has none."""
        case = self.failure.case
        is_large = case.about or any(isinstance(arg, Each) for arg in case.args)
        return None if is_large else self.recorded(self.failure)

    @cached_property
    def slip(self) -> Slip | None:
        if not self.search or self.failure.right:
            return None
        slip = first_slip(self.search)
        is_stuck = not slip and self.failure.is_endless and not self.search.repeats
        is_stuck = is_stuck and bool(self.search.takes) and not self.moved("number")
        return endless_loop(self.search) if is_stuck else slip

    @cached_property
    def wrong_move(self) -> WrongMove | None:
        return self.wrong_move_in(self.search, self.failure) if self.search else None

    def moved(self, *kinds: str) -> bool:
        """Is the first wrong move of one of these kinds?"""
        return self.wrong_move is not None and self.wrong_move.kind in kinds

    def recorded(self, attempt: Attempt) -> RecordedSearch:
        stage = attempt.case.rules.stage(attempt.case, attempt.answer)
        return RecordedSearch(self.lab.record(attempt), stage, self.submission.cells)

    def wrong_move_in(self, search: RecordedSearch, attempt: Attempt) -> WrongMove | None:
        """A right answer is taken to be a slow one."""
        symptom: Symptom = attempt.case.rules.symptom(attempt) if attempt.returned else "other"
        symptom = "slow" if attempt.is_endless or attempt.right else symptom
        return first_wrong_move(search, symptom, attempt.answer, self.is_guided)

    @property
    def is_guided(self) -> bool:
        """Does the code choose its next node by a priority, as A* does?"""
        return bool(re.search(r"heappop|PriorityQueue|\b(min|max|sort|sorted)\(.*key=", self.code))

    def attempt(self, case: Case) -> Attempt:
        return self.lab.probe(case)

    def attempts(self, cases: Iterable[Case]) -> Iterator[Attempt]:
        return map(self.attempt, cases)

    def right(self, cases: Iterable[Case]) -> bool:
        return all(attempt.right for attempt in self.attempts(cases))

    def failures(self, cases: Iterable[Case]) -> list[Attempt]:
        return [attempt for attempt in self.attempts(cases) if not attempt.right]

    def cost(self, case: Case) -> float:
        """The instructions that the call takes."""
        attempt = self.lab.measured(case)
        return attempt.reply.cost if attempt.returned else float("inf")

    def work(self, case: Case) -> float:
        """How many lines of Python the call runs."""
        attempt = self.lab.probe(case, count_lines=True)
        return max(1, attempt.reply.lines_run) if attempt.returned else float("inf")

    @cached_property
    def code(self) -> str:
        """The answer's file, without comments."""
        return self.source.code

    def share_of(self, text: str) -> float:
        """The part of the work that went into lines that hold this text."""
        shares = self.failure.reply.shares
        return sum(share for place, share in shares if text in self.line(place))

    @cached_property
    def busiest_line(self) -> str:
        """The line that took most of the work, if one did."""
        largest = self.failure.reply.shares[:1]
        return next((self.line(place) for place, share in largest if share > 0.5), "")

    def line(self, place: Place) -> str:
        return self.submission.cells[place.label].line(place.line).partition("#")[0].strip()
