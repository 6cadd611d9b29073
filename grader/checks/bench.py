"""One submission on the test bench: its functions, its time budget, and notes about it."""

import contextlib
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import NoReturn

import pytest

from grader.checks.describe import quote
from grader.checks.evidence import Lab
from grader.checks.habits import habits
from grader.checks.rules import Attempt, Case
from grader.checks.tutor import Tutor
from grader.course import Step
from grader.results import Effort, Feedback, Outcome
from grader.runner.call import Place
from grader.runner.launcher import Launcher
from grader.runner.limits import Pace
from grader.runner.program import Program
from grader.runner.runner import NotLoaded, Runner
from grader.submission.answers import Submission
from grader.text import one_line, printable

STEP_BUDGET_SECONDS = 25  # Each step has its own share, so that one cannot starve the next.
MAX_NOTES = 20
_CHANGE_NOTE = (
    "{} changes the collection that it is given. The caller may still need it: use a copy."
)


class CheckFailed(pytest.fail.Exception):  # type: ignore[name-defined, misc]
    def __init__(self, feedback: Feedback) -> None:
        super().__init__(feedback.message, pytrace=False)
        self.feedback = feedback


def fail(outcome: Outcome, message: str) -> NoReturn:
    message = printable(message)
    raise CheckFailed(Feedback(outcome, message.partition("\n")[0], message))


@dataclass
class _Station:
    runner: Runner
    tutor: Tutor


class Bench:
    def __init__(
        self,
        submission: Submission,
        launcher: Launcher,
        pace: Pace,
        explain: bool = True,
        headroom: float = 1,
    ) -> None:
        self._submission = submission
        self._launcher = launcher
        self._pace = pace
        self._explain = explain
        self._headroom = headroom
        self._stations: dict[str, _Station] = {}
        self._fatal: dict[Place, str] = {}
        self._spent: dict[str, float] = defaultdict(float)
        self._advice: list[str] = []
        self._earlier: list[Case] = []
        self.effort = Effort()

    def require(self, function: str) -> None:
        """Fail the check unless there is something to call."""
        answer = self._submission.answers.get(function)
        if answer is None:
            fail("not-attempted", f"Not attempted: {function} has not been written yet.")
        if answer.error:
            fail("error", answer.error)

    def attempt(self, step: Step, function: str, case: Case) -> Attempt:
        if self._spent[step.id] > self._pace.scaled(STEP_BUDGET_SECONDS) * self._headroom:
            fail("not-run", f"Not run: earlier checks used this step's {STEP_BUDGET_SECONDS} s.")
        if case.about and not case.neighbours:
            case.solve_meanwhile()
        for name, station in self._stations.items():
            if name != function:  # A launcher serves one child at a time.
                station.runner.reset()
        try:
            reply = self._station(function).runner.run(case.stretched(self._headroom))
        except NotLoaded:
            cause = "\n".join(self._skipped_notes()) or "Its definition was never reached."
            fail("error", f"{function} could not be loaded.\n\n{cause}")
        self._spent[step.id] += reply.cost
        self.effort = Effort(
            self.effort.seconds + reply.seconds,
            self.effort.expansions + len(reply.expanded),
            max(
                self.effort.share_of_limit,
                reply.seconds / reply.limit * self._headroom,
                len(reply.expanded) / case.expansions,
            ),
        )
        if reply.changed_arguments:
            self._advice.append(_CHANGE_NOTE.format(function))
        self._earlier.append(case)
        return Attempt(case, reply)

    def reject(
        self, function: str, failure: Attempt, secret: bool, on_topic: bool = True
    ) -> NoReturn:
        error = failure.reply.error
        if error and error.type == "NotImplementedError" and len(error.stack) == 1:
            place = quote(error.stack[0], self._submission.cells)
            fail("not-attempted", f"Not attempted: {function} is unfinished.\n\n  {place}")
        tutor = self._station(function).tutor
        feedback = tutor.state(failure, secret)
        if self._explain:
            # Code may load only once, or be too deeply nested to study. The mark stands anyway.
            with contextlib.suppress(NotLoaded, RecursionError):
                feedback = tutor.explain(failure, self._earlier[:-1], secret)
        raise CheckFailed(replace(feedback, on_topic=on_topic))

    def end_check(self) -> None:
        """Each check gets a new child, so that none depends on which others ran."""
        self._earlier.clear()
        for station in self._stations.values():
            station.runner.reset()

    def notes(self) -> tuple[str, ...]:
        cells = self._submission.cells.values()
        unread = [cell.error.partition("\n")[0] for cell in cells if cell.error]
        notes = [
            *self._submission.problems.values(),
            *unread,
            *self._skipped_notes(),
            *self._advice,
        ]
        return tuple(dict.fromkeys(map(one_line, notes)))[:MAX_NOTES]

    def _skipped_notes(self) -> list[str]:
        skipped = dict(self._fatal)
        for station in self._stations.values():
            skipped.update(station.runner.skipped)
        return [
            f"{place.label}, line {place.line} was skipped: it {why}."
            for place, why in sorted(skipped.items())[:MAX_NOTES]
        ]

    def _station(self, function: str) -> _Station:
        if function not in self._stations:
            self.require(function)
            answer = self._submission.answers[function]
            program = Program(self._submission, answer)
            runner = Runner(self._launcher, program, self._pace, self._fatal)
            lab = Lab(runner, self._pace)
            self._stations[function] = _Station(
                runner, Tutor(function, lab, self._submission, answer.source)
            )
            self._advice += habits(answer.source)
        return self._stations[function]
