"""Takes one step of one submission from its checks to its result: run, excuse, explain, price."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from grader.checks.bench import Bench
from grader.grading import credit
from grader.grading.marking import Check, Ran, RunCheck
from grader.grading.plan import Plan
from grader.grading.slips import Retried, retried
from grader.results import StepResult
from grader.tutor.explaining import Tutor


def step_result(
    plan: Plan, step: str, checks: Sequence[Check], bench: Bench, run: RunCheck
) -> StepResult:
    ran = _run_needed(plan, checks, bench, run)
    checks = list(ran)
    is_marked = plan.seed is not None and not plan.stop_early
    functions = [function.name for function in plan.course.find(step).functions if is_marked]
    again: dict[Check, Retried] = {}
    for function in functions if plan.partial_credit else ():
        own = [check for check in checks if check.functions[0] == function]
        if not all(ran[check].result.passed for check in own):
            again |= retried(bench, function, own, run) or {}
    results = {check: one.result for check, one in ran.items()}
    if plan.explain:
        results |= _explained(ran, again, bench)
    results = credit.with_slips(results, again, plan.prices)
    for function in functions:
        results = credit.without_tables(results, function)
        if plan.partial_credit:
            results = credit.without_wrong_speed(results, function, ran)
    return StepResult(step, tuple(results.values()))


def _run_needed(
    plan: Plan, checks: Sequence[Check], bench: Bench, run: RunCheck
) -> dict[Check, Ran]:
    """Public speed checks have no points, and are left out for code that passes every other."""
    speed = [check for check in checks if check.kind == "speed"]
    can_wait = any(check.max_score for check in speed) and plan.seed is not None
    spare = [check for check in speed if not check.hidden] if can_wait and not plan.runs_all else []
    ran = _run_all(plan, [check for check in checks if check not in spare], bench, run)
    if not all(one.result.passed for one in ran.values()):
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


def _explained(ran: dict[Check, Ran], again: dict[Check, Retried], bench: Bench) -> credit.Results:
    tutor, results = Tutor(bench), {}
    for check, (result, failed) in ran.items():
        if failed:
            feedback = tutor.explain(failed).feedback
            slips = again[check].slips if check in again and again[check].passed else ()
            mistake = feedback.mistake or next((slip.id for slip in slips), None)
            results[check] = replace(result, feedback=replace(feedback, mistake=mistake))
    return results
