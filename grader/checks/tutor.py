"""Turns a failed call into a lesson: the smallest input, what went wrong, and what to try."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, product
from random import Random

from grader.checks import describe
from grader.checks.evidence import Evidence, Lab, OutOfTime
from grader.checks.rules import Attempt, Case, Rules
from grader.checks.shrink import shrink
from grader.checks.spelling import spell_call
from grader.results import Feedback
from grader.submission.answers import Submission
from grader.submission.source import Source

SHORT_CALL = 60  # Characters: about five short words.
MAX_SECRET_CALL = 300  # Characters. Anything longer may still be much of a hidden case.
_LEFTOVERS = (
    "The same call is right when it is made first, so something survives between calls. A global "
    "variable or a default argument such as `seen=set()` is made once only: make it afresh inside "
    "the function."
)


class Tutor:
    def __init__(
        self, function: str, rules: Rules, lab: Lab, submission: Submission, source: Source
    ) -> None:
        self._function = function
        self._rules = rules
        self._lab = lab
        self._submission = submission
        self._source = source
        self._endless: Feedback | None = None
        self._stateful: Feedback | None = None

    def state(self, failure: Attempt, secret: bool) -> Feedback:
        """Say what happened, without any experiment."""
        return self._feedback(failure, secret, None, describe.general_advice(failure))

    def explain(
        self,
        failure: Attempt,
        earlier: list[Case],
        secret: bool,
        stand_in: Callable[[], Case | None],
    ) -> Feedback:
        if failure.stopped and self._endless:
            return self._endless  # Studying an endless loop is slow, and once is enough.
        shown, mistake, advice, lines = failure, None, "", ""
        with contextlib.suppress(OutOfTime):
            if earlier and (feedback := self._leftover_state(failure, earlier, secret)):
                return replace(feedback, outcome=describe.outcome(failure))
            # Probes share a child, so they say nothing reliable about code that keeps state.
            if failure.reply.ending != "waiting" and not self._stateful:
                shown = self._smallest(failure, secret)
                secret = secret and shown is failure
                if shown.stopped:
                    public = stand_in() if secret and shown.case.about else None
                    shown = self._lab.profiled(shown, public or shown.case)
                    lines = describe.where(shown, self._submission.cells) if public else ""
                mistake, advice = self._name(shown)
        advice = advice or describe.general_advice(shown)
        if lines:
            advice = f"It was run again, on a public input of the same kind. {lines}\n\n{advice}"
        feedback = self._feedback(shown, secret, mistake, advice)
        if shown.stopped and not shown.case.about:
            self._endless = feedback
        return feedback if shown.stopped else replace(feedback, outcome=describe.outcome(failure))

    def _smallest(self, failure: Attempt, secret: bool) -> Attempt:
        """The failure's own input, shrunk; or a public example, if that comes out smaller."""
        finds: list[tuple[int, int, Attempt]] = []
        for start in self._starting_points(failure):
            small = shrink(start, self._rules, self._lab)
            size = len(self._call(small.case))
            if not (secret and start is failure and _gives_away(small.case, failure.case)):
                finds.append((size, len(finds), small))
            if finds and finds[-1][0] <= SHORT_CALL:
                break
        return self._confirmed(min(finds)[2], failure) if finds else failure

    def _starting_points(self, failure: Attempt) -> Iterator[Attempt]:
        case = failure.case
        if not case.about and not failure.stopped:
            yield failure
        # Random cases from seeds that are no secret find what the tiny examples miss.
        unseen = (self._rules.unseen(Random(number)) for number in range(4 * (not case.about)))
        for example in chain(self._rules.examples, chain.from_iterable(unseen)):
            attempt = Attempt(replace(example, once=case.once), self._lab.probe(example).reply)
            if attempt.fails_like(failure):
                yield attempt
                return
        if not case.about and failure.stopped:  # Last, since an endless loop is slow to shrink.
            yield failure

    def _confirmed(self, small: Attempt, failure: Attempt) -> Attempt:
        """Never show an input unless it fails alone, under the real limits."""
        if small is failure:
            return failure
        alone = self._lab.afresh(failure, small.case)
        return alone if alone.fails_like(failure) else failure

    def _name(self, failure: Attempt) -> tuple[str | None, str]:
        evidence = Evidence(self._rules, failure, self._lab, self._submission, self._source)
        for mistake in self._rules.mistakes:
            if mistake.applies(evidence):
                advice = mistake.advice
                return mistake.id, advice if isinstance(advice, str) else advice(evidence)
        return None, ""

    def _leftover_state(
        self, failure: Attempt, earlier: list[Case], secret: bool
    ) -> Feedback | None:
        case, afresh = failure.case, partial(self._lab.afresh, failure)
        if failure.reply.ending not in ("returned", "raised") or not afresh(case).passed:
            return None
        if self._stateful:
            return self._stateful
        # Twice, so that code which fails at random is not given this name.
        if any(afresh(*earlier, case).passed or not afresh(case).passed for _ in range(2)):
            return None
        shown, preface = failure, "After earlier calls:"
        for first, second in product(self._rules.examples[:3], repeat=2):
            attempt = afresh(first, second)
            if not attempt.passed and afresh(second).passed:
                shown, preface = attempt, f"First: {self._call(first)}\nAnd then:"
                preface = "Called for a second time:" if first is second else preface
                break
        secret = secret and shown is failure
        feedback = self._feedback(shown, secret, "state-between-calls", _LEFTOVERS)
        self._stateful = replace(feedback, message=f"{preface} {feedback.message}")
        return self._stateful

    def _feedback(self, shown: Attempt, secret: bool, mistake: str | None, advice: str) -> Feedback:
        case = shown.case
        printable = not (case.about or secret)
        call = f"{self._function}, on {case.about or 'a hidden input'},"
        happened = describe.what_happened(shown, secret)
        paragraphs = [
            f"{self._call(case) if printable else call}\n{happened}",
            "" if secret else describe.where(shown, self._submission.cells),
            "" if secret else describe.prints(shown),
            advice,
        ]
        return Feedback(
            outcome=describe.outcome(shown),
            summary=happened,
            message="\n\n".join(filter(None, paragraphs)),
            mistake=mistake,
            example=(self._function, case.args) if printable else None,
        )

    def _call(self, case: Case) -> str:
        return spell_call(self._function, case.args)


def _gives_away(small: Case, hidden: Case) -> bool:
    size, whole = (len(repr(case.args)) for case in (small, hidden))
    return small is hidden or size > min(MAX_SECRET_CALL, max(2 * SHORT_CALL, whole / 2))
