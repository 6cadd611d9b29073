"""What a detector may consult: the failure, its recording, and further runs of the function."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from random import Random
from typing import Generic, TypeVar

from grader.checks.cases import Attempt, Case
from grader.checks.declared import correctness_suites
from grader.checks.rules import Rules
from grader.engine.call import Place
from grader.submission.answers import Submission
from grader.tutor.finding import Finding
from grader.tutor.lab import Lab
from grader.tutor.recorded.search import RecordedSearch

StepRules = TypeVar("StepRules", covariant=True, bound=Rules)


@dataclass(frozen=True)
class Evidence(Generic[StepRules]):
    function: str
    rules: StepRules
    failure: Attempt
    lab: Lab
    submission: Submission

    @property
    def too_slow(self) -> bool:
        """Whether it was stopped on a large case."""
        return self.failure.stopped and bool(self.failure.case.about)

    @cached_property
    def search(self) -> RecordedSearch | None:
        """The failure, line by line. A large case has none."""
        case = self.failure.case
        is_large = case.about or case.is_several
        found = None if is_large else self.recorded(self.failure)
        return found if found and found.steps else None

    def recorded(self, attempt: Attempt) -> RecordedSearch:
        stage = attempt.case.stage(attempt.answer)
        return RecordedSearch(self.lab.record(attempt), stage, self.submission.cells)

    def attempt(self, case: Case) -> Attempt:
        return self.lab.quickly(case)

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
        attempt = self.lab.counting_lines(case)
        return max(1, attempt.reply.lines_run) if attempt.returned else float("inf")

    def line(self, place: Place) -> str:
        return self.submission.cells[place.label].line(place.line).partition("#")[0].strip()

    @property
    def code(self) -> str:
        """The answer's file. Authors' courses may read it; the kit's own detectors do not."""
        return self.submission.answers[self.function].source.code


Detector = Callable[[Evidence[Rules]], Finding | None]


@cache
def public_cases(rules: Rules) -> list[Case]:
    """Small cases that are no secret, the examples first."""
    made = (suite(rules, Random("public")) for suite in correctness_suites(rules))
    unseen = (rules.unseen(Random(number)) for number in range(4))
    cases = chain(rules.examples, rules.small_cases, *made, *unseen)
    return list({repr(case.args): case for case in cases if not case.about}.values())
