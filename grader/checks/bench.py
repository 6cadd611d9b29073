"""One submission on the test bench: its functions, what they cost, and notes about it."""

import contextlib
import os
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import NamedTuple, NoReturn

import pytest

from grader.checks.course_rules import rules_of
from grader.checks.evidence import Evidence, Lab
from grader.checks.limits import Limits, Origin, kind_of
from grader.checks.rules import Attempt, Case, Rules
from grader.checks.tutor import Tutor
from grader.engine.call import Place
from grader.engine.runner import NotLoaded, Runner
from grader.results import Cost, Feedback, Outcome
from grader.submission.answers import Submission
from grader.submission.near_misses import near_miss
from grader.submission.program import program_of
from grader.submission.reused_names import reused_names
from grader.text import one_line, printable

MAX_NOTES = 20
_CHANGE_NOTE = (
    "{} changes the collection that it is given. The caller may still need it: use a copy."
)


class Failure(NamedTuple):
    """The call that failed a check, with what is needed to explain it later."""

    function: str
    attempt: Attempt
    secret: bool
    earlier: list[Case]  # The calls that the same instance had before.
    stand_in: Callable[[], Case | None]  # Gives a case of the same kind that is no secret.


class CheckFailed(pytest.fail.Exception):  # type: ignore[name-defined, misc]
    def __init__(self, feedback: Feedback, failure: Failure | None = None) -> None:
        super().__init__(feedback.message, pytrace=False)
        self.feedback, self.failure = feedback, failure


def fail(outcome: Outcome, message: str) -> NoReturn:
    message = printable(message)
    raise CheckFailed(Feedback(outcome, message.partition("\n")[0], message))


class _Station(NamedTuple):
    runner: Runner
    tutor: Tutor


class Bench:
    def __init__(self, submission: Submission, limits: Limits) -> None:
        self.submission = submission
        self.limits = limits
        self._attempts: dict[str, dict[Case, Attempt]] = defaultdict(dict)
        self._patience: dict[str, int] = defaultdict(lambda: limits.patience)
        self._stations: dict[str, _Station] = {}
        self._fatal: dict[Place, str] = {}
        self._advice: list[str] = []
        self._earlier: list[Case] = []
        self.costs: list[Cost] = []
        self.latest: tuple[str, Attempt] | None = None  # The last call, or the one that failed.

    def rules(self, function: str) -> Rules:
        return rules_of(self.submission.course.functions[function].module, function)

    def require(self, function: str) -> None:
        """Fail the check unless there is something to call."""
        answer = self.submission.answers.get(function)
        if answer is None:
            if near := near_miss(self.submission, function):
                fail("error", near)
            fail("not-attempted", f"Not attempted: {function} has not been written yet.")
        if answer.error:
            fail("error", answer.error)

    def attempt(self, function: str, case: Case, origin: Origin) -> Attempt:
        limit = usual = self.limits.of(function, case, origin)
        if origin == "hidden" and not case.about:
            limit = usual._replace(instructions=usual.instructions + self._patience[function])
        solve = (lambda: case.expected) if case.about and not case.neighbours else bool
        try:
            reply = self._station(function).runner.run(case, limit, meanwhile=solve)
        except NotLoaded:
            cause = "\n".join(self._skipped_notes()) or "Its definition was never reached."
            fail("error", f"{function} could not be loaded.\n\n{cause}")
        kind = "" if case.seconds else kind_of(case, origin)
        self._patience[function] -= max(0, reply.cost - usual.instructions)
        if reply.ending != "returned" and not case.about:
            self._patience[function] = 0  # It is for code that is slow, and not endless.
        self.costs.append(Cost(reply.cost, limit.instructions, len(reply.expanded), function, kind))
        if reply.changed_arguments:
            self._advice.append(_CHANGE_NOTE.format(function))
        self._earlier.append(case)
        self.latest = function, Attempt(case, reply)
        if origin in ("public", "hidden"):
            self._attempts[function][case] = self.latest[1]
        return self.latest[1]

    def attempts_at(self, function: str) -> dict[Case, Attempt]:
        """Every call that the course's own checks have made."""
        return self._attempts[function]

    def reject(
        self,
        function: str,
        attempt: Attempt,
        secret: bool,
        stand_in: Callable[[], Case | None] = lambda: None,
    ) -> NoReturn:
        """Fail the check, and say only what happened."""
        self.latest = function, attempt
        earlier = list(takewhile(lambda case: case is not attempt.case, self._earlier))
        feedback = self._station(function).tutor.state(attempt, secret)
        raise CheckFailed(feedback, Failure(function, attempt, secret, earlier, stand_in))

    def explain(self, failed: CheckFailed) -> Feedback:
        if not failed.failure:
            return failed.feedback
        function, attempt, secret, earlier, stand_in = failed.failure
        feedback = failed.feedback
        # Code may load only once, or answer in ways that no rule foresaw. The mark stands.
        with contextlib.suppress(NotLoaded if os.environ.get("LADDER_TRACEBACK") else Exception):
            if later := self._later_cell(function, attempt):
                return replace(
                    feedback, message=f"{feedback.message}\n\n{later[1]}", place=later[0]
                )
            feedback = self._station(function).tutor.explain(attempt, earlier, secret, stand_in)
        self.end_check()
        return replace(feedback, place=feedback.place or self.submission.line_of(function))

    def _later_cell(self, function: str, failure: Attempt) -> tuple[Place, str] | None:
        """A statement that reuses a name, if a run without such statements passes."""
        answer = self.submission.answers[function]
        if not (reused := reused_names(answer)):
            return None
        program = program_of(self.submission, answer)
        runner = Runner(program, self._fatal | reused, self.limits.multiplier)
        reply = runner.run(failure.case, failure.reply.limit)
        runner.reset()
        return next(iter(reused.items())) if Attempt(failure.case, reply).passed else None

    def evidence(self, function: str, attempt: Attempt) -> Evidence[Rules]:
        return self._station(function).tutor.evidence(attempt)

    def end_check(self) -> None:
        """Each check gets a new instance, so that none depends on which others ran."""
        self._earlier.clear()
        for station in self._stations.values():
            station.runner.reset()

    def notes(self) -> tuple[str, ...]:
        cells = self.submission.cells.values()
        unread = [cell.error.partition("\n")[0] for cell in cells if cell.error]
        notes = [
            *self.submission.problems.values(),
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
            answer = self.submission.answers[function]
            program = program_of(self.submission, answer)
            runner = Runner(program, self._fatal, self.limits.multiplier)
            lab = Lab(runner, partial(replace(self.limits, headroom=1).of, function))
            self._stations[function] = _Station(
                runner, Tutor(function, self.rules(function), lab, self.submission, answer.source)
            )
            self._advice += answer.source.style_notes
        return self._stations[function]
