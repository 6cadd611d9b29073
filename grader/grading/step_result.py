"""Takes one step of one submission from its checks to its result: run, judge, explain, mark."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from grader.checks.bench import Bench
from grader.checks.models import SMALL_EDIT
from grader.grading.marking import Check, Ran, RunCheck
from grader.grading.plan import Plan
from grader.grading.rubric import Rubric
from grader.grading.verdict import Judging, Verdict
from grader.results import CheckResult, Feedback, StepResult
from grader.tutor.explaining import Tutor

LOW_SHARE = 0.25  # Of a step. A real attempt gets less only for a reason seen, or with a flag.


def step_result(
    plan: Plan, step: str, checks: Sequence[Check], bench: Bench, run: RunCheck
) -> StepResult:
    ran = _run_needed(plan, checks, bench, run)
    verdicts = {} if plan.seed is None or plan.stop_early else _verdicts(plan, ran, bench, run)
    results = {check: one.result for check, one in ran.items()}
    remaining = {c: r.result.feedback for v in verdicts.values() for c, r in v.still_failed.items()}
    if plan.explain or plan.prices:
        results |= _explained(ran, verdicts, bench)
        remaining |= _explained_once_mended(verdicts.values())
    rubrics, prices = {}, plan.prices if plan.partial_credit else {}
    for function, verdict in verdicts.items():
        own = {check: result for check, result in results.items() if check.functions[0] == function}
        rubrics[function] = Rubric(bench.rules(function), own, verdict, remaining, prices)
    rows: list[CheckResult] = []
    for function, rubric in rubrics.items() if any(r.is_needed for r in rubrics.values()) else ():
        prefix = f"{function}: " if len(rubrics) > 1 else ""
        rows += [replace(row, name=prefix + row.name) for row in rubric.rows]
        results |= rubric.spread()
    result = StepResult(step, tuple(results.values()), tuple(rows))
    return replace(result, doubt=_doubt(result, verdicts) if plan.partial_credit else "")


def _verdicts(plan: Plan, ran: dict[Check, Ran], bench: Bench, run: RunCheck) -> dict[str, Verdict]:
    verdicts = {}
    for function in dict.fromkeys(check.functions[0] for check in ran if check.max_score):
        own = {check: one for check, one in ran.items() if check.functions[0] == function}
        judging = Judging(function, own, run, plan.seed or "")
        judge = judging.with_credit if plan.partial_credit else judging.without_credit
        verdicts[function] = judge(bench)
    return verdicts


def _doubt(result: StepResult, verdicts: dict[str, Verdict]) -> str:
    for function, working in ((f, v.working) for f, v in verdicts.items() if v.working):
        if working.doubt:
            return f"{function}'s {working.doubt}."
        if not working.is_understood and result.score < LOW_SHARE * result.max_score:
            return f"{function} gets little, and its runs do not show how near it is to right."
    return ""


def _run_needed(
    plan: Plan, checks: Sequence[Check], bench: Bench, run: RunCheck
) -> dict[Check, Ran]:
    """Public speed checks have no points, and run only to explain why right code is slow."""
    speed = [check for check in checks if check.kind == "speed"]
    can_wait = any(check.max_score for check in speed) and plan.seed is not None
    spare = [check for check in speed if not check.hidden] if can_wait and not plan.runs_all else []
    ran = _run_all(plan, [check for check in checks if check not in spare], bench, run)
    if {check.kind for check, one in ran.items() if not one.result.passed} == {"speed"}:
        ran |= _run_all(plan, spare, bench, run)
    return {check: ran[check] for check in checks if check in ran}


def _run_all(plan: Plan, checks: Sequence[Check], bench: Bench, run: RunCheck) -> dict[Check, Ran]:
    if not plan.stop_early:
        return {check: run(check, bench, then) for check, then in zip_longest(checks, checks[1:])}
    ran = {}
    for check in (check for check in checks if check.max_score):
        ran[check] = run(check, bench, None)
        if not ran[check].result.passed:
            break
    return ran


def _explained(
    ran: dict[Check, Ran], verdicts: dict[str, Verdict], bench: Bench
) -> dict[Check, CheckResult]:
    tutor, results = Tutor(bench), {}
    excused = {check: slips for one in verdicts.values() for check, slips in one.excused.items()}
    for check, (result, failed) in ran.items():
        if failed:
            feedback = tutor.explain(failed).feedback
            models = (slip.id for slip in excused.get(check, ()) if slip.id != SMALL_EDIT.id)
            feedback = replace(feedback, mistake=feedback.mistake or next(models, None))
            results[check] = replace(result, feedback=feedback)
    return results


def _explained_once_mended(verdicts: Iterable[Verdict]) -> Iterator[tuple[Check, Feedback]]:
    """A check that fails even without the slips loses its points to that other cause."""
    for mended, failures in ((one.mended, one.still_failed) for one in verdicts if one.mended):
        tutor = Tutor(mended)
        yield from ((c, tutor.explain(r.failed).feedback) for c, r in failures.items() if r.failed)
