"""Turns a failed check into a lesson: the smallest input, what went wrong, and what to try."""

import contextlib
import os
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from grader.calls import describe
from grader.calls.under_test import CheckFailed, Failure, SubmissionUnderTest
from grader.engine.call import Place
from grader.engine.runner import NotLoaded
from grader.results import Feedback
from grader.steps import Attempt
from grader.steps.models import needed_for
from grader.text import one_line, paragraphs
from grader.tutor.by_model import fit_of
from grader.tutor.detectors import diagnose
from grader.tutor.evidence import Evidence, Finding
from grader.tutor.experiments import Experiments, OutOfTime
from grader.tutor.leftovers import leftovers
from grader.tutor.pointing import where_it_shows
from grader.tutor.python_errors import skipped_definitions
from grader.tutor.smallest import smallest

_RUN_AGAIN = "It was run again, on a public input of the same kind."


class Explanation(NamedTuple):
    feedback: Feedback
    evidence: Evidence | None = None  # Its failure is the call that the feedback shows.
    finding: Finding | None = None


class Tutor:
    """Explains one submission's failures. Those with one cause get one and the same message."""

    def __init__(self, under_test: SubmissionUnderTest) -> None:
        self._under_test = under_test
        self._experiments: dict[str, Experiments] = {}
        self._told: dict[str, dict[object, Explanation]] = {}  # By function, and then by cause.

    def explain(self, failed: CheckFailed) -> Explanation:
        if not (failure := failed.failure):
            return Explanation(
                self._with_a_place(failed.feedback, quotes=bool(failed.feedback.call))
            )
        told = Explanation(failed.feedback)
        # Code may load only once, or answer in ways that no detector foresaw. The mark stands.
        with contextlib.suppress(NotLoaded if os.environ.get("LADDER_TRACEBACK") else Exception):
            told = self._told_before(failure) or self._explained(failure)
        self._under_test.end_check()
        outcome = failed.feedback.outcome
        if outcome == "timeout" and told.feedback.outcome == "memory":
            outcome = "memory"  # A short profile showed where it was heading.
        return told._replace(feedback=self._with_a_place(replace(told.feedback, outcome=outcome)))

    def _with_a_place(self, feedback: Feedback, quotes: bool = False) -> Feedback:
        """Where no run has shown a line, point to the function."""
        submission, function = self._under_test.submission, feedback.function
        if feedback.place or feedback.shows_at or function not in submission.answers:
            return feedback
        place = submission.line_of(function)
        line = describe.quote(Place(*place), submission.cells) if place and quotes else ""
        seen = paragraphs(line and f"It shows in what this does:\n  {line}", feedback.seen)
        return replace(feedback, shows_at=place, seen=seen)

    def evidence(self, function: str, attempt: Attempt) -> Evidence:
        if function not in self._experiments:
            limits = replace(self._under_test.limits, headroom=1)
            self._experiments[function] = Experiments(
                self._under_test.runner(function), partial(limits.of, function)
            )
        rules, submission = self._under_test.rules(function), self._under_test.submission
        return Evidence(function, rules, attempt, self._experiments[function], submission)

    def _told_before(self, failure: Failure) -> Explanation | None:
        told = self._told.setdefault(failure.function, {})
        if failure.secret and failure.attempt.case.is_large and not failure.attempt.stopped:
            # What code did on one large case says little of what it does on another.
            told = {cause: one for cause, one in told.items() if one.feedback.example}
        if same := told.get("leftovers") or told.get(self._cause(failure)):
            return same
        # Code that is wrong is not called slow as well, unless all that is wrong is a slip.
        wrong = (one for cause, one in told.items() if _is_more_than_a_slip(cause))
        return next(wrong, None) if failure.attempt.case.is_large or failure.attempt.right else None

    def _cause(self, failure: Failure) -> object:
        """The models that account for it, if they have been found; or else how it fails."""
        attempt, told = failure.attempt, self._told[failure.function]
        for models in (cause for cause in told if type(cause) is tuple):
            if not attempt.right and needed_for(models, [attempt]) == models:
                return models
        if attempt.right or attempt.stopped and attempt.case.is_large:
            return "repeats" if attempt.right else "slow"
        symptom = attempt.case.rules.symptom(attempt) if attempt.returned else ""
        return _Symptom(attempt.manner, symptom)

    def _explained(self, failure: Failure) -> Explanation:
        evidence, secret = self.evidence(failure.function, failure.attempt), failure.secret
        told, cause = self._told[failure.function], self._cause(failure)
        if finding := leftovers(evidence, failure.earlier):
            cause = "leftovers"
        else:
            evidence = replace(evidence, failure=self._to_show(evidence, failure))
            secret = secret and evidence.failure.case is failure.attempt.case
            finding = diagnose(evidence)
            cause = self._models_behind(evidence) or cause
        if finding and finding.shown:
            evidence, secret = replace(evidence, failure=finding.shown), False
        is_run_again = failure.secret and not secret and evidence.too_slow
        feedback = _feedback(evidence, secret, finding, _RUN_AGAIN if is_run_again else "")
        explanation = Explanation(feedback, evidence, finding)
        for earlier in told.values():
            if _is_the_same(earlier.feedback, explanation.feedback) and type(cause) is not tuple:
                explanation = earlier
        told.setdefault(cause, explanation)
        return explanation

    def _to_show(self, evidence: Evidence, failure: Failure) -> Attempt:
        shown = smallest(failure.attempt, failure.secret, evidence.rules, evidence.experiments)
        if shown.reply.ending == "time" and not (
            shown.case.is_large or _goes_round(evidence, shown)
        ):
            glance = Attempt(
                shown.case, evidence.experiments.profile(shown.case, shown.reply.limit)
            )
            ending = "memory" if glance.raised("MemoryError") else shown.reply.ending
            return Attempt(
                shown.case, replace(shown.reply, ending=ending, shares=glance.reply.shares)
            )
        if not (shown.stopped and shown.case.is_large) or shown.reply.ending == "expansions":
            return shown
        case = failure.secret and failure.stand_in() or shown.case
        shares = evidence.experiments.profile(case, shown.reply.limit).shares
        return Attempt(case, replace(shown.reply, shares=shares, printed=""))

    def _models_behind(self, evidence: Evidence) -> object:
        with contextlib.suppress(OutOfTime):
            if not evidence.failure.case.is_large and (fit := fit_of(evidence)):
                return needed_for(fit.models or (), [evidence.failure])
        return None


def _feedback(evidence: Evidence, secret: bool, finding: Finding | None, aside: str) -> Feedback:
    cells = evidence.submission.cells
    plain = describe.feedback(evidence.function, evidence.failure, secret, cells, aside)
    if secret and finding:  # What was seen could quote the input, so only its name is used.
        hint = evidence.submission.course.mistake_hints.get(finding.id or "")
        finding = Finding(finding.id, None, "", hint or "")
    at_fault = finding and finding.place
    shows_at = None if secret or at_fault else where_it_shows(evidence, finding)
    line = describe.quote(place, cells) if (place := at_fault or shows_at) else ""
    heading = "The line at fault:" if at_fault else "It shows here:"
    line = "" if line in plain.seen else f"{heading}\n  {line}"
    if not finding:
        return replace(plain, seen=paragraphs(plain.seen, line), shows_at=shows_at)
    seen = [line, *map(one_line, finding.seen.split("\n"))]
    skipped = list(skipped_definitions(evidence).items())[: 0 if secret else 1]
    return replace(
        plain,
        happened=f"{finding.preface} {plain.happened}".lstrip(),
        seen=paragraphs(plain.seen, "\n".join(filter(None, seen))),
        advice=one_line(finding.advice),
        mistake=finding.id,
        place=at_fault or plain.place,
        shows_at=shows_at,
        # One skipped line causes many errors. Otherwise the cause is worked out anew.
        cause="".join(f"{label}, line {number}" for (label, number), _ in skipped),
        is_engine_limit=plain.is_engine_limit or any(why.is_engine_limit for _, why in skipped),
    )


class _Symptom(NamedTuple):
    manner: object
    symptom: str


def _goes_round(evidence: Evidence, attempt: Attempt) -> bool:
    """Whether the recording explains an endless run, so that no profile is needed."""
    return bool((search := replace(evidence, failure=attempt).search) and search.repeats)


def _is_the_same(one: Feedback, other: Feedback) -> bool:
    is_named = one.mistake or one.place
    return bool(is_named) and (one.mistake, one.place) == (other.mistake, other.place)


def _is_more_than_a_slip(cause: object) -> bool:
    models = cause if type(cause) is tuple else ()
    return isinstance(cause, _Symptom) or not all(model.is_slip for model in models)
