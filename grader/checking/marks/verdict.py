"""Decides what is wrong with a function: slips, which can be taken out, or else its method."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from grader.calls.under_test import SubmissionUnderTest
from grader.checking.checks import Check, Ran, RunCheck
from grader.checking.marks.edits import Edit, Editor
from grader.checking.marks.method import Method, method_of
from grader.checking.marks.slips import MAX_SLIPS, retried
from grader.checking.marks.trial import Trial
from grader.checking.marks.working import Working, shortcut, working_of
from grader.steps import Attempt, Model
from grader.steps.models import NEAR_NAME, SMALL_EDIT
from grader.submission.near_misses import under_a_near_name
from grader.tutor.evidence import public_cases

_EDITS_TO_CONFIRM = 3


@dataclass(frozen=True)
class Verdict:
    slips: Sequence[Model] = ()
    # Each check that passes once they are out, and those of them that it failed through.
    excused: Mapping[Check, Sequence[Model]] = field(default_factory=dict)
    still_failed: Mapping[Check, Ran] = field(default_factory=dict)
    mended: SubmissionUnderTest | None = None  # The code that still fails those.
    working: Working | None = None  # If it is wrong even without its slips.
    has_two_ends: bool = False  # It searches from both, in a step that asks for that.


class Judging:
    """Finds the verdict on one function, from how its checks went."""

    def __init__(self, function: str, ran: Mapping[Check, Ran], run: RunCheck, seed: str) -> None:
        self._function, self._ran, self._run, self._seed = function, ran, run, seed
        self._counted = [check for check in ran if check.max_score]
        self._results = [one.result for one in ran.values()]

    def without_credit(self, under_test: SubmissionUnderTest) -> Verdict:
        """Each check passes or fails whole, and only a shortcut loses those that it passes."""
        if not (_is_wrong(self._ran) and any(result.score for result in self._results)):
            return Verdict()
        return Verdict(
            working=shortcut(Trial(under_test, self._function), self._results, self._seed)
        )

    def with_credit(self, under_test: SubmissionUnderTest) -> Verdict:
        if not (answer := under_test.submission.answers.get(self._function)):
            renamed = under_a_near_name(under_test.submission, self._function)
            return self._judged(under_test.again(renamed), [NEAR_NAME]) if renamed else Verdict()
        if answer.error or all(self._ran[check].result.passed for check in self._ran):
            return Verdict()
        if _is_wrong(self._ran):
            return self._judged(under_test, [])
        return Verdict(has_two_ends=self._has_two_ends(under_test))

    def _judged(self, under_test: SubmissionUnderTest, known: list[Model]) -> Verdict:
        """`known` are the slips that are already out of the code."""
        trial = Trial(under_test, self._function)
        method = method_of(trial)
        verdict = self._by_models(under_test, method, known) or self._by_an_edit(
            trial, method, known
        )
        if verdict:
            return verdict
        working = working_of(trial, method, self._results, self._seed)
        return Verdict(known, working=working, has_two_ends=bool(method and method.has_two_ends))

    def _by_models(
        self, under_test: SubmissionUnderTest, method: Method | None, known: list[Model]
    ) -> Verdict | None:
        found = retried(under_test, self._function, self._counted, self._run, known)
        needed = (c for c in self._counted if c.kind != "speed" and not c.is_extra)
        if not found or any(check not in found.excused for check in needed):
            return None
        # A search without two of its moves answers like one that lacks still more.
        if [slip.id for slip in found.slips].count("missing-move") > 1:
            return None
        # Code that is no search may answer like a search that lacks a move.
        if method and any(slip.misread for slip in found.slips) and not method.may_be_sound:
            return None
        is_slow = len(found.excused) < len(self._counted)
        return Verdict(
            *found, under_test, has_two_ends=bool(is_slow and method and method.has_two_ends)
        )

    def _by_an_edit(
        self, trial: Trial, method: Method | None, known: list[Model]
    ) -> Verdict | None:
        if len(known) == MAX_SLIPS or method and method.takes_a_wrong_order:
            return None
        failures = _failures(trial, self._ran)
        if not failures or method and method.may_owe_to_its_order(failures[:3]):
            return None
        searched = (one.attempt for one in (method.searches if method else ()))
        editor, slow = Editor(trial, [*searched, failures[0]]), None
        for edit in islice(editor.that_mend(failures), _EDITS_TO_CONFIRM):
            verdict = self._confirmed(edit.made_on(trial.under_test), [*known, _as_slip(edit)])
            if verdict and not verdict.still_failed:
                return verdict
            # It may be the edit that makes it slow, or that stops one of its two searches.
            if verdict and verdict.has_two_ends == bool(method and method.has_two_ends):
                slow = slow or verdict
        if slow or known or not (method and method.is_stalled):
            return slow
        if freeing := editor.that_frees(method.inputs.single_routes):
            freed = self._judged(freeing.made_on(trial.under_test), [_as_slip(freeing)])
            if not freed.working or freed.working.is_understood and not freed.working.is_shortcut:
                return freed
        return None

    def _confirmed(self, edited: SubmissionUnderTest, slips: list[Model]) -> Verdict | None:
        again = {}
        for check in self._counted:
            again[check] = self._run(check, edited, None)
            if _is_wrong(again):
                return None
        excused = {check: slips for check, ran in again.items() if ran.result.passed}
        failed = {check: ran for check, ran in again.items() if check not in excused}
        has_two_ends = bool(failed) and self._has_two_ends(edited)
        return Verdict(slips, excused, failed, edited, has_two_ends=has_two_ends)

    def _has_two_ends(self, under_test: SubmissionUnderTest) -> bool:
        method = method_of(Trial(under_test, self._function))
        return bool(method and method.has_two_ends)


def _is_wrong(ran: Mapping[Check, Ran]) -> bool:
    return any(_shows_it_wrong(check, one) for check, one in ran.items())


def _shows_it_wrong(check: Check, ran: Ran) -> bool:
    """Whether the check fails since its function is wrong, and not just slow.

    An instructor's own check may ask for more than the task, so it costs only its own points.
    """
    failure = ran.failed.failure if ran.failed else None
    if check.is_extra:
        return False
    if check.kind == "speed":
        return bool(failure and failure.attempt.returned and not failure.attempt.right)
    is_its_own = not check.functions[1:] or failure and failure.function == check.functions[0]
    return bool(check.max_score and not ran.result.passed and is_its_own)


def _failures(trial: Trial, ran: Mapping[Check, Ran]) -> list[Attempt]:
    """Calls that it gets wrong, the simplest first. Hidden ones serve where no public one fails."""
    public = islice((a for a in trial.attempts(public_cases(trial.rules)) if not a.right), 3)
    made = [a for a in trial.under_test.attempts_at(trial.function).values() if not a.right]
    told = (one.failed.failure for check, one in ran.items() if one.failed and not check.hidden)
    large = [one.attempt for one in told if one and one.attempt.returned and one.attempt in made]
    small = [a for a in made if not a.case.is_large and a.case.is_in_the_task]
    return [*sorted(public, key=lambda attempt: attempt.reply.cost), *large, *small[:20]]


def _as_slip(edit: Edit) -> Model:
    where = f"line {edit.place.line} of {edit.place.label}"
    return replace(SMALL_EDIT, does=f"needs one small edit: on {where}, {edit.words}")
