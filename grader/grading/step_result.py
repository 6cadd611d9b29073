"""Takes one step of one submission from its checks to its result: run, judge, explain, mark."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from grader.checks.bench import Bench
from grader.grading.marking import Check, Ran, RunCheck
from grader.grading.plan import Plan
from grader.results import CheckResult, StepResult
from grader.tutor.explaining import Tutor


def step_result(
    plan: Plan, step: str, checks: Sequence[Check], bench: Bench, run: RunCheck
) -> StepResult:
    ran = _run_needed(plan, checks, bench, run)
    explained = partial(_explained, plan, ran, bench)
    if plan.seed is None or plan.stop_early:
        return StepResult(step, tuple(explained().values()))
    from grader.grading.marked import marked  # A learner's check need not wait for it to load.

    return marked(plan, step, ran, bench, run, explained)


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


def _explained(plan: Plan, ran: dict[Check, Ran], bench: Bench) -> dict[Check, CheckResult]:
    tutor, is_wanted = Tutor(bench), plan.explain or plan.prices
    return {
        check: replace(result, feedback=tutor.explain(failed).feedback)
        if failed and is_wanted
        else result
        for check, (result, failed) in ran.items()
    }
