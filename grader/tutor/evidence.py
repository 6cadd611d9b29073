"""What a detector is given, and what it gives back: the evidence on a failure, and a finding."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from random import Random
from typing import NamedTuple

from grader.engine.call import Place, Reply
from grader.recording.reading import tested_reading
from grader.recording.search import MAX_NODES, RecordedSearch
from grader.steps import Attempt, Case, Rules
from grader.steps.declared import correctness_suites
from grader.submission.answers import Submission
from grader.tutor.experiments import Experiments


class Finding(NamedTuple):
    """One cause of a failure, and what shows it."""

    id: str | None  # As under [mistake-hints] in course.toml. None for a cause that has no name.
    place: Place | None  # The line at fault, if that is known.
    seen: str  # What the runs showed.
    advice: str
    time: int | None = None  # The step of the recording at which it can be seen.
    nodes: tuple[str, ...] = ()  # Those that it is about, for a picture.
    shown: Attempt | None = None  # The call to print, in place of the one that failed.
    seen_in: Attempt | None = None  # The call whose recording shows it, if that is not printed.
    preface: str = ""  # What has to happen before that call.


@dataclass(frozen=True, eq=False)
class Evidence:
    """All that a detector may consult. Authors see the part that `grader.steps.Evidence` lists."""

    function: str
    rules: Rules
    failure: Attempt
    experiments: Experiments
    submission: Submission
    is_recorded_anyway: bool = False  # Even on a large case, as for a replay.

    @property
    def too_slow(self) -> bool:
        """Whether it was stopped on a large case."""
        return self.failure.stopped and self.failure.case.is_large

    @cached_property
    def search(self) -> RecordedSearch | None:
        """The failure, line by line. A large case has none."""
        case = self.failure.case
        is_large = case.is_large and not self.is_recorded_anyway or case.is_several
        found = None if is_large else self.recorded(self.failure)
        return found if found and found.steps else None

    def recorded(self, attempt: Attempt) -> RecordedSearch:
        """Record a call, and read its search in the way that has been tested for this code."""
        search = self._read(attempt)
        if not search.takes or attempt.case.neighbours:  # Then it has no input to be misread.
            return search
        if not self.experiments.reading:
            test = Attempt(_to_test_on(self.rules), Reply(attempt.reply.limit))
            self.experiments.reading = tested_reading(self._read(test))
        return search.read_as(self.experiments.reading)

    def _read(self, attempt: Attempt) -> RecordedSearch:
        problem = attempt.case.problem(attempt.answer)
        return RecordedSearch(self.experiments.record(attempt), problem, self.submission.cells)

    def attempt(self, case: Case) -> Attempt:
        return self.experiments.quickly(case)

    def attempts(self, cases: Iterable[Case]) -> Iterator[Attempt]:
        return map(self.attempt, cases)

    def right(self, cases: Iterable[Case]) -> bool:
        return all(attempt.right for attempt in self.attempts(cases))

    def cost(self, case: Case) -> float:
        """The instructions that the call takes."""
        attempt = self.experiments.measured(case)
        return attempt.reply.cost if attempt.returned else float("inf")

    def work(self, case: Case) -> float:
        """How many lines of Python the call runs."""
        attempt = self.experiments.counting_lines(case)
        return max(1, attempt.reply.lines_run) if attempt.returned else float("inf")

    def line(self, place: Place) -> str:
        return self.submission.cells[place.label].line(place.line).partition("#")[0].strip()


Detector = Callable[[Evidence], Finding | None]


@cache
def public_cases(rules: Rules) -> list[Case]:
    """Small cases that are no secret, the examples first."""
    made = (suite(rules, Random("public")) for suite in correctness_suites(rules))
    unseen = (rules.unseen(Random(number)) for number in range(4))
    cases = chain(rules.examples, rules.source.small_cases, *made, *unseen)
    return list({repr(case.args): case for case in cases if not case.about}.values())


@cache
def _to_test_on(rules: Rules) -> Case:
    """Give the showcase, if possible with its lists in an order that no search would take."""
    case = rules.showcase
    turned = rules.case(*(a[2:] + a[:2] if isinstance(a, list) else a for a in case.args))
    if not turned.is_in_the_task:
        return case
    near = [set(one.problem().explored(MAX_NODES)) for one in (case, turned)]
    return turned if near[0] == near[1] else case


def wrong_move(
    time: int,
    nodes: tuple[str, ...],
    seen: str,
    advice: str = "",
    id: str | None = None,
    place: Place | None = None,
) -> Finding:
    """Make the finding for a move of the search, which is seen at one step of its recording."""
    return Finding(id, place, seen, advice, time, nodes)
