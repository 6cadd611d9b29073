"""One submission under test: its functions, what they cost, and notes about it."""

from collections import defaultdict
from collections.abc import Callable
from itertools import takewhile
from typing import Any, NamedTuple, NoReturn

from grader.calls import describe
from grader.calls.limits import Limits, Origin, kind_of
from grader.engine.call import SECOND, Limit, Operation, Place, Reply
from grader.engine.runner import Allowance, NotLoaded, OutOfWork, Runner, Skipped
from grader.results import Cost, Feedback, Outcome
from grader.steps import Attempt, Case, Rules
from grader.steps.course_rules import rules_of
from grader.submission.answers import Submission
from grader.submission.near_misses import candidates, near_miss
from grader.submission.program import Compiler, runner_for
from grader.text import one_line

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


class CheckFailed(BaseException):
    """Ends a check. It is no `Exception`, so that no test's own `except` can swallow it."""

    def __init__(self, feedback: Feedback, failure: Failure | None = None) -> None:
        super().__init__(feedback.message)
        self.feedback, self.failure = feedback, failure


def fail(outcome: Outcome, text: str, **details: Any) -> NoReturn:
    raise CheckFailed(Feedback.of(outcome, text, **details))


class SubmissionUnderTest:
    """Calls a submission's functions, and remembers each call and what it cost."""

    def __init__(
        self, submission: Submission, limits: Limits, compiler: Compiler | None = None
    ) -> None:
        """A `compiler` gives other code than the submission's own, such as with an edit."""
        self.submission = submission
        self.limits = limits
        self.compiler = compiler
        self._attempts: dict[str, dict[Case, Attempt]] = defaultdict(dict)
        self._spare_work: dict[str, int] = defaultdict(lambda: limits.spare_work)
        self._runners: dict[str, Runner] = {}
        self.fatal: dict[Place, Skipped] = {}
        self._advice: list[str] = []
        self._earlier: list[Case] = []
        self.allowances: dict[str, Allowance] = {}
        self.costs: list[Cost] = []
        self.latest: tuple[str, Attempt] | None = None  # The last call, or the one that failed.

    def rules(self, function: str) -> Rules:
        return rules_of(self.submission.course.functions[function].module, function)

    def require(self, function: str) -> None:
        """Fail the check unless there is something to call."""
        answer = self.submission.answers.get(function)
        if answer is None:
            if near := near_miss(self.submission, function):
                meant = [one.name for one in candidates(self.submission, function)]
                fail("error", near, function=[*meant, function][0])
            fail("not-attempted", f"Not attempted: {function} has not been written yet.")
        if answer.error:
            broken = (c for c in answer.source.cells if c.error == answer.error and c.error_line)
            place = next((Place(cell.label, cell.error_line) for cell in broken), None)
            fail("error", answer.error, place=place)

    def run(self, function: str, case: Case, limit: Limit, operation: Operation | None) -> Reply:
        """Make one call, or fail the check if none can be made."""
        solve = (
            (lambda: case.expected)
            if case.is_large and not (case.neighbours or operation)
            else bool
        )
        runner = self.runner(operation.function if operation else function)
        try:
            reply = runner.run(case, limit, meanwhile=solve, operation=operation)
        except OutOfWork:
            most = f"the work of about {self.limits.in_all(function) / SECOND:.2g} s"
            text = f"{function} is too slow: its calls together have used {most}."
            fail("timeout", text, shows_at=self.submission.line_of(function))
        except NotLoaded:
            cause = "\n".join(self.skipped_notes()) or "Its definition was never reached."
            is_refused = bool(self.skipped_notes(only_engine_limits=True))
            first = min(self.fatal | runner.skipped, default=None)
            text = f"{function} could not be loaded.\n\n{cause}"
            fail("error", text, is_engine_limit=is_refused, shows_at=first)
        for place in (place for place, one in runner.skipped.items() if one.is_forbidden):
            line = describe.quote(place, self.submission.cells)
            modules = " and ".join(runner.program.forbidden)
            fail("error", f"This step must be done without {modules}.\n\n  {line}", place=place)
        return reply

    def attempt(
        self, function: str, case: Case, origin: Origin, operation: Operation | None = None
    ) -> Attempt:
        """Run a case, and remember it. An `operation` makes the same call, for a plain test."""
        limit = usual = self.limits.of(function, case, origin)
        if origin == "hidden" and not case.is_large:
            limit = usual._replace(instructions=usual.instructions + self._spare_work[function])
        reply = self.run(function, case, limit, operation)
        kind = "" if case.seconds or case.reference_cost else kind_of(case, origin)
        self._spare_work[function] -= max(0, reply.cost - usual.instructions)
        if reply.ending != "returned" and not case.is_large:
            self._spare_work[function] = 0  # It is for code that is slow, and not endless.
        cost = Cost(reply.cost, limit.instructions, len(reply.expanded), function, kind)
        self.costs.append(cost._replace(is_optional=bool(case.trial) and origin == "public"))
        if reply.changed_arguments and not case.is_exact:
            self._advice.append(_CHANGE_NOTE.format(function))
        self._earlier.append(case)
        self.latest = function, Attempt(case, reply)
        if origin in ("public", "hidden"):
            self._attempts[function][case] = self.latest[1]
        return self.latest[1]

    def is_spared(self, function: str, case: Case, origin: Origin) -> bool:
        """Whether it passes the case's trial. A hidden check carries points, and has no trials."""
        if not case.trial or self.limits.is_thorough or origin != "public":
            return False
        passed = self.attempt(function, case.trial, "own").passed
        self.costs.pop()  # Only the case itself has a limit that can be failed.
        return passed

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
        feedback = describe.feedback(function, attempt, secret, self.submission.cells)
        raise CheckFailed(feedback, Failure(function, attempt, secret, earlier, stand_in))

    def end_check(self) -> None:
        """Each check gets a new instance, so that none depends on which others ran."""
        self._earlier.clear()
        for runner in self._runners.values():
            runner.end_check()

    def close(self) -> None:
        for runner in self._runners.values():
            runner.reset()

    def notes(self) -> tuple[str, ...]:
        cells = self.submission.cells.values()
        unread = [cell.error.partition("\n")[0] for cell in cells if cell.error]
        notes = [
            *self.submission.problems.values(),
            *unread,
            *self.skipped_notes(),
            *self._advice,
        ]
        return tuple(dict.fromkeys(map(one_line, notes)))[:MAX_NOTES]

    @property
    def printed(self) -> str:
        """What the top-level code has printed, ready to be shown."""
        texts = (runner.printed for runner in self._runners.values())
        return describe.prints(max(texts, key=len, default=""), "Your file printed, as it was run:")

    def skipped_notes(self, only_engine_limits: bool = False) -> list[str]:
        skipped = dict(self.fatal)
        for runner in self._runners.values():
            skipped.update(runner.skipped)
        return [
            f"{place.label}, line {place.line} was skipped: it {one.why}."
            for place, one in sorted(skipped.items())[:MAX_NOTES]
            if one.is_engine_limit or not only_engine_limits
        ]

    def runner(self, function: str) -> Runner:
        if function not in self._runners:
            left = self.allowances.setdefault(function, Allowance(self.limits.in_all(function)))
            self._runners[function] = self.new_runner(function, left)
            self._advice += self.submission.answers[function].source.style_notes
        return self._runners[function]

    def new_runner(self, function: str, allowance: Allowance) -> Runner:
        self.require(function)
        options = {"fatal": self.fatal, "multiplier": self.limits.multiplier}
        return runner_for(self.submission, function, self.compiler, allowance=allowance, **options)

    def again(
        self, submission: Submission, compiler: Compiler | None = None
    ) -> "SubmissionUnderTest":
        """Test nearly the same code afresh, knowing what top-level code to leave out."""
        under_test = SubmissionUnderTest(submission, self.limits, compiler or self.compiler)
        under_test.fatal = dict(self.fatal)
        return under_test
