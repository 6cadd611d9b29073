"""Gives a step its mark: a verdict on each function, and a rubric where any needs one."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from grader.calls.under_test import SubmissionUnderTest
from grader.checking.checks import Check, Ran, RunCheck
from grader.checking.marks.rubric import Rubric
from grader.checking.marks.verdict import Judging, Verdict
from grader.checking.plan import Plan
from grader.results import CheckResult, Feedback, StepResult
from grader.steps.models import SMALL_EDIT
from grader.tutor.explaining import Tutor

LOW_SHARE = 0.25  # Of a step. A real attempt gets less only for a reason seen, or with a flag.


def marked(
    plan: Plan,
    step: str,
    ran: dict[Check, Ran],
    under_test: SubmissionUnderTest,
    run: RunCheck,
    explained: Callable[[], dict[Check, CheckResult]],
) -> StepResult:
    """The tutor comes second, so that it uses up none of the work that a slip's checks need."""
    verdicts = _verdicts(plan, ran, under_test, run)
    results = explained()
    remaining = {c: r.result.feedback for v in verdicts.values() for c, r in v.still_failed.items()}
    if plan.explain or plan.prices:
        results |= _named_by_their_slips(results, verdicts.values())
        remaining |= _explained_once_mended(verdicts.values())
    rubrics, prices = {}, plan.prices if plan.partial_credit else {}
    for function, verdict in verdicts.items():
        own = {check: result for check, result in results.items() if check.functions[0] == function}
        rubrics[function] = Rubric(under_test.rules(function), own, verdict, remaining, prices)
    rows: list[CheckResult] = []
    for function, rubric in rubrics.items() if any(r.is_needed for r in rubrics.values()) else ():
        prefix = f"{function}: " if len(rubrics) > 1 else ""
        rows += [replace(row, name=prefix + row.name) for row in rubric.rows]
        results |= rubric.spread()
    result = StepResult(step, tuple(results.values()), tuple(rows))
    return replace(result, doubt=_doubt(result, verdicts) if plan.partial_credit else "")


def _verdicts(
    plan: Plan, ran: dict[Check, Ran], under_test: SubmissionUnderTest, run: RunCheck
) -> dict[str, Verdict]:
    verdicts = {}
    for function in dict.fromkeys(check.functions[0] for check in ran if check.max_score):
        own = {check: one for check, one in ran.items() if check.functions[0] == function}
        judging = Judging(function, own, run, plan.seed or "")
        judge = judging.with_credit if plan.partial_credit else judging.without_credit
        verdicts[function] = judge(under_test)
    return verdicts


def _doubt(result: StepResult, verdicts: dict[str, Verdict]) -> str:
    for function, working in ((f, v.working) for f, v in verdicts.items() if v.working):
        if working.doubt:
            return f"{function}'s {working.doubt}."
        if not working.is_understood and result.score < LOW_SHARE * result.max_score:
            return f"{function} gets little, and its runs do not show how near it is to right."
    return ""


def _named_by_their_slips(
    results: dict[Check, CheckResult], verdicts: Iterable[Verdict]
) -> dict[Check, CheckResult]:
    """A failure that the tutor has not named goes by the model that explains it."""
    return {
        check: replace(result, feedback=replace(result.feedback, mistake=slip.id))
        for verdict in verdicts
        for check, slips in verdict.excused.items()
        if not (result := results[check]).passed and not result.feedback.mistake
        for slip in [slip for slip in slips if slip.id != SMALL_EDIT.id][:1]
    }


def _explained_once_mended(verdicts: Iterable[Verdict]) -> Iterator[tuple[Check, Feedback]]:
    """A check that fails even without the slips loses its points to that other cause."""
    for mended, failures in ((one.mended, one.still_failed) for one in verdicts if one.mended):
        tutor = Tutor(mended)
        yield from ((c, tutor.explain(r.failed).feedback) for c, r in failures.items() if r.failed)
