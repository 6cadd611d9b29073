"""Turns a failed call into a lesson: the smallest input, what went wrong, and what to try."""

import contextlib
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, product
from random import Random
from typing import NamedTuple

from grader.checks import describe
from grader.checks.evidence import Evidence, Lab, OutOfTime
from grader.checks.python_errors import cause_of_error, swapped_arguments, values_at_error
from grader.checks.recorded.ground import WrongMove
from grader.checks.recorded.slips import Slip, endless_loop
from grader.checks.rules import Attempt, Case, Rules
from grader.checks.shrink import shrink
from grader.checks.spelling import spell_call
from grader.engine.call import Place
from grader.results import Feedback
from grader.submission.answers import Submission
from grader.submission.source import Source
from grader.text import one_line

SHORT_CALL = 60  # Characters: about five short words.
MAX_SECRET_CALL = 300  # Characters. Anything longer may still be much of a hidden case.
_PRINTS = re.compile(r"[\w.]*(print|debug|info|stdout\.write)\(")
_LEFTOVERS = (
    "The same call is right when it is made first, so something survives between calls. A global "
    "variable, a class attribute or a default argument such as `seen=set()` is made once only: "
    "make it afresh in each call."
)


class _Diagnosis(NamedTuple):
    mistake: str | None = None
    advice: str = ""
    seen: str = ""  # What the recording shows.
    place: Place | None = None


class Tutor:
    def __init__(
        self, function: str, rules: Rules, lab: Lab, submission: Submission, source: Source
    ) -> None:
        self._function = function
        self._rules = rules
        self._lab = lab
        self._submission = submission
        self._source = source
        self._latest: Evidence[Rules] | None = None
        self._diagnosed: dict[str, _Diagnosis] = {}
        self._endless: Feedback | None = None
        self._stateful: Feedback | None = None

    def state(self, failure: Attempt, secret: bool) -> Feedback:
        """Say what happened, without any experiment."""
        return self._feedback(failure, secret, _Diagnosis())

    def explain(
        self,
        failure: Attempt,
        earlier: list[Case],
        secret: bool,
        stand_in: Callable[[], Case | None],
    ) -> Feedback:
        if failure.stopped and self._endless:
            return self._endless  # Studying an endless loop is slow, and once is enough.
        shown, diagnosis, lines = failure, _Diagnosis(), ""
        with contextlib.suppress(OutOfTime):
            if earlier and (feedback := self._leftover_state(failure, earlier, secret)):
                return replace(feedback, outcome=describe.outcome(failure))
            # Probes share an instance, so they say nothing reliable about code that keeps state.
            if not self._stateful:
                shown = self._smallest(failure, secret)
                secret = secret and shown is failure
                # A wrong move says more than a profile, which takes another run.
                is_slow = shown.stopped and shown.reply.ending != "expansions"
                if is_slow and (secret or not self.evidence(shown).wrong_move):
                    public = stand_in() if secret and shown.case.about else None
                    shown = self._lab.profiled(shown, public or shown.case)
                    lines = describe.where(shown, self._submission.cells) if public else ""
                diagnosis = self._diagnose(shown, secret)
        if lines:
            again = f"It was run again, on a public input of the same kind. {lines}"
            diagnosis = diagnosis._replace(seen=again)
        feedback = self._feedback(shown, secret, diagnosis)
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

    def evidence(self, attempt: Attempt) -> Evidence[Rules]:
        if not self._latest or self._latest.failure is not attempt:
            self._latest = Evidence(self._rules, attempt, self._lab, self._submission, self._source)
        return self._latest

    def _diagnose(self, failure: Attempt, secret: bool) -> _Diagnosis:
        evidence = self.evidence(failure)
        if evidence.too_slow and _PRINTS.match(evidence.busiest_line):
            return _Diagnosis(
                None, "Most of the work goes into printing or logging. Take that out."
            )
        if secret or failure.case.about:
            mistake, advice = self._name(evidence)
            # Advice that is worked out for a secret case could quote it.
            return _Diagnosis(mistake, advice if mistake or failure.case.about else "")
        key = repr((failure.case.args, failure.case.once))
        if key not in self._diagnosed:  # Several checks often shrink to the same case.
            self._diagnosed[key] = self._from_the_recording(evidence)
        return self._diagnosed[key]

    def _from_the_recording(self, evidence: Evidence[Rules]) -> _Diagnosis:
        error = evidence.failure.reply.error
        if slip := evidence.slip:
            return _Diagnosis(slip.mistake, slip.advice, *_pointing(evidence, slip))
        cause = cause_of_error(evidence, self._lab.skipped) or next(swapped_arguments(evidence), "")
        if cause:
            return _Diagnosis(None, cause)
        mistake, advice = self._name(evidence)
        if evidence.moved("passed") and not advice and (unused := _unused_argument(evidence)):
            return _Diagnosis(None, unused)
        if move := evidence.wrong_move:
            seen, place = _pointing(evidence, move)
            return _Diagnosis(mistake, advice, f"The first wrong move is at {seen}", place)
        if advice or error or not evidence.search:
            return _Diagnosis(mistake, advice, values_at_error(evidence))
        if stuck := evidence.failure.stopped and endless_loop(evidence.search):
            return _Diagnosis(None, stuck.advice, *_pointing(evidence, stuck))
        return _Diagnosis(None, _unused_argument(evidence))

    def _name(self, evidence: Evidence[Rules]) -> tuple[str | None, str]:
        with contextlib.suppress(OutOfTime):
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
        feedback = self._feedback(shown, secret, _Diagnosis("state-between-calls", _LEFTOVERS))
        self._stateful = replace(feedback, message=f"{preface} {feedback.message}")
        return self._stateful

    def _feedback(self, shown: Attempt, secret: bool, diagnosis: _Diagnosis) -> Feedback:
        case, reply = shown.case, shown.reply
        lines = reply.error.stack[-1:] if reply.error else [place for place, _ in reply.shares[:1]]
        printable = not (case.about or secret)
        call = f"{self._function}, on {case.about or 'a hidden input'},"
        happened = describe.what_happened(shown, secret)
        cells = self._submission.cells
        is_told = secret and reply.error or shown.stopped and diagnosis.place
        paragraphs = [
            f"{self._call(case) if printable else call}\n{happened}",
            "" if secret or shown.stopped and diagnosis.place else describe.where(shown, cells),
            diagnosis.seen,
            "" if secret else describe.prints(shown),
            diagnosis.advice or ("" if is_told else describe.general_advice(shown)),
        ]
        return Feedback(
            outcome=describe.outcome(shown),
            summary=happened,
            message="\n\n".join(filter(None, paragraphs)),
            mistake=diagnosis.mistake,
            place=None if secret else diagnosis.place or next(iter(lines), None),
            example=(self._function, case.args) if printable else None,
        )

    def _call(self, case: Case) -> str:
        return spell_call(self._function, case.args)


def _unused_argument(evidence: Evidence[Rules]) -> str:
    given = evidence.search.steps[0].variables if evidence.search and evidence.search.steps else {}
    uses = Counter(re.findall(r"\w+", re.sub(r'(?s)""".*?"""', "", evidence.code)))
    unused = [name for name in given if uses[name] == 1 and name != "self"]
    return f"The function never uses `{unused[0]}`, but the answer depends on it." if unused else ""


def _pointing(evidence: Evidence[Rules], finding: Slip | WrongMove) -> tuple[str, Place]:
    assert evidence.search
    place = evidence.search.steps[finding.time].place
    line = describe.quote(place, evidence.submission.cells)
    return f"{line}\n{one_line(finding.sentence)}", place


def _gives_away(small: Case, hidden: Case) -> bool:
    size, whole = (len(repr(case.args)) for case in (small, hidden))
    return small is hidden or size > min(MAX_SECRET_CALL, max(2 * SHORT_CALL, whole / 2))
