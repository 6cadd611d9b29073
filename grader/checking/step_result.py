"""Takes one step of one submission from its checks to its result: run, judge, explain, mark."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from grader.calls.under_test import SubmissionUnderTest
from grader.checking.checks import Check, Ran, RunCheck
from grader.checking.plan import Plan
from grader.results import CheckResult, StepResult
from grader.tutor.explaining import Tutor


def step_result(
    plan: Plan, step: str, checks: Sequence[Check], under_test: SubmissionUnderTest, run: RunCheck
) -> StepResult:
    ran = _run_needed(plan, checks, under_test, run)
    explained = partial(_explained, plan, ran, under_test)
    if plan.seed is None or plan.stop_early:
        return StepResult(step, tuple(explained().values()))
    from grader.checking.marks.rubric import marked

    return marked(plan, step, ran, under_test, run, explained)


def _run_needed(
    plan: Plan, checks: Sequence[Check], under_test: SubmissionUnderTest, run: RunCheck
) -> dict[Check, Ran]:
    """Public speed checks have no points, and run only to explain why right code is slow."""
    speed = [check for check in checks if check.kind == "speed"]
    can_wait = any(check.max_score for check in speed) and plan.seed is not None
    spare = [check for check in speed if not check.hidden] if can_wait and not plan.runs_all else []
    ran = _run_all(plan, [check for check in checks if check not in spare], under_test, run)
    if {check.kind for check, one in ran.items() if not one.result.passed} == {"speed"}:
        ran |= _run_all(plan, spare, under_test, run)
    return {check: ran[check] for check in checks if check in ran}


def _run_all(
    plan: Plan, checks: Sequence[Check], under_test: SubmissionUnderTest, run: RunCheck
) -> dict[Check, Ran]:
    if not plan.stop_early:
        return {
            check: run(check, under_test, then) for check, then in zip_longest(checks, checks[1:])
        }
    ran = {}
    for check in (check for check in checks if check.max_score):
        ran[check] = run(check, under_test, None)
        if not ran[check].result.passed:
            break
    return ran


def _explained(
    plan: Plan, ran: dict[Check, Ran], under_test: SubmissionUnderTest
) -> dict[Check, CheckResult]:
    tutor, is_wanted = Tutor(under_test), plan.explain or plan.prices
    return {
        check: replace(result, feedback=tutor.explain(failed).feedback)
        if failed and is_wanted
        else result
        for check, (result, failed) in ran.items()
    }
