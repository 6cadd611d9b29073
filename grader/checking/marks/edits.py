"""Looks for one small edit to a wrong function that makes it right, or at least lets it search."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from grader.calls.under_test import SubmissionUnderTest
from grader.checking.marks.trial import Trial
from grader.engine.call import Place
from grader.engine.reading import read_once
from grader.steps import Attempt, Case
from grader.submission.program import program_of
from grader.tutor.evidence import public_cases

MAX_EDITS = 500  # Of one file or cell.
MAX_CELLS = 4
_SECONDS = 1  # For trying them all.
_LEAST_LIMIT = 4_000_000  # Instructions.


class Edit(NamedTuple):
    place: Place
    words: str  # Such as "`a` becomes `b`".
    statement: int  # The number of the top-level statement that it changes, within its cell.
    code: str  # That statement's, compiled.

    def made_on(self, under_test: SubmissionUnderTest) -> SubmissionUnderTest:
        """Give the submission as it would be with this edit."""

        def compiler(label: str, text: str) -> Any:
            earlier, cell = under_test.compiler, under_test.submission.cells[label]
            codes = list((earlier(label, text) if earlier else cell.compiled) or ())
            if label == self.place.label and codes:
                codes[self.statement] = self.code, ""
            return codes

        return under_test.again(under_test.submission, compiler)


class Editor:
    """Tries edits to the lines that ran. Those on the line of an error come first."""

    def __init__(self, trial: Trial, attempts: Iterable[Attempt]) -> None:
        """The recordings of these attempts tell which lines ran."""
        self._recorded = [(one, trial.recording(one)) for one in attempts if not one.case.is_large]
        self._trial = Trial(trial.under_test, trial.function, _SECONDS)

    def that_mend(self, failures: Sequence[Attempt]) -> Iterator[Edit]:
        """The edits with which it passes these calls, and every small public case."""
        first, *others = failures
        cases = [*(failure.case for failure in others), *public_cases(self._trial.rules)]
        for edit in self._tried():
            if self._quickly(first.case, 0 if first.stopped else first.reply.cost).right:
                runs = (self._trial.run(case, self._trial.limit(case)) for case in cases)
                if wrong := next((run.case for run in runs if not run.right), None):
                    cases.insert(0, wrong)  # It is likely to catch the next edit too.
                else:
                    yield edit

    def that_frees(self, routes: Sequence[Case]) -> Edit | None:
        """The first edit after which its answers differ between routes of different lengths."""
        others = (case for case in routes if case.expected != routes[0].expected)
        cases = [*routes[:1], *islice(others, 1)]
        for edit in self._tried() if cases[1:] else ():
            answers = []
            for attempt in (self._quickly(case, _LEAST_LIMIT) for case in cases):
                if type(attempt.answer) is not type(attempt.case.expected):
                    break
                answers.append(repr(attempt.answer))
            if len(set(answers)) == len(cases):
                return edit
        return None

    def _quickly(self, case: Case, cost_before: int = 0) -> Attempt:
        """Many edits make a loop endless, so the first call has a low limit."""
        limit = self._trial.limit(case)
        ended = [attempt.reply.cost for attempt, _ in self._recorded if not attempt.is_endless]
        low = min(limit.instructions, max(_LEAST_LIMIT, 4 * cost_before, 4 * min(ended, default=0)))
        return self._trial.run(case, limit._replace(instructions=low))

    def _tried(self) -> Iterator[Edit]:
        """While an edit is the current one, the trial runs the code that it gives."""
        under_test, runner = self._trial.under_test, self._trial.runner
        answer = under_test.submission.answers[self._trial.function]
        for edit in self._edits:
            runner.switch_to(
                program_of(under_test.submission, answer, edit.made_on(under_test).compiler)
            )
            yield edit
        runner.reset()

    @cached_property
    def _edits(self) -> list[Edit]:
        ran: dict[str, set[int]] = defaultdict(set)
        for label, line in (step.place for _, run in self._recorded for step in run.steps):
            ran[label].add(line)
        errors = (attempt.reply.error for attempt, _ in self._recorded)
        suspects = dict(error.stack[-1] for error in errors if error and error.stack)
        found = []
        for label in sorted(ran, key=lambda label: label not in suspects)[:MAX_CELLS]:
            text, lines = self._trial.under_test.submission.cells[label].text, sorted(ran[label])
            edits = read_once("edits", label, text, lines, suspects.get(label, 0), MAX_EDITS)
            found += [Edit(Place(label, line), *rest) for line, *rest in edits or () if rest[-1]]
        return found
