"""Settles the points of checks whose outcome alone does not: slips, tables, and fast wrong code."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from grader.checks.course_rules import rules_of
from grader.checks.models import LEFTOVER_STATE, NEAR_NAME, Model
from grader.errors import BadInput
from grader.grading.marking import Check, Ran
from grader.grading.plan import Plan
from grader.grading.slips import Retried
from grader.results import CheckResult, points

USUAL_PRICE = 0.2  # Of a slip, as a share of each check that fails through it.

Results = dict[Check, CheckResult]

_NO_TABLES = (
    "This passes, but a public check's points count only if {} is right on a few easy hidden "
    "cases too."
)
_NOT_RIGHT = "This passes, but speed points go only to code that is right, and {} is not yet."


def check_prices(plan: Plan) -> None:
    """Refuse a price for something that no model describes, since it would never be charged."""
    functions = plan.course.functions.items() if plan.prices else ()
    models = [model for name, step in functions for model in rules_of(step.module, name).models]
    known = sorted({m.id for m in [NEAR_NAME, LEFTOVER_STATE, *models] if m.id and m.is_slip})
    for id in (id for id in plan.prices if id not in known):
        raise BadInput(f"[mistakes] cannot price {id}. It can price {', '.join(known)}.")


def with_slips(
    results: Results, retried: Mapping[Check, Retried], prices: Mapping[str, float]
) -> Results:
    """A check that fails only through slips keeps its outcome, and most of its points."""
    is_ever_stopped = any(one.stopped for again in retried.values() for one in again.attempts)
    excused = {}
    for check, again in retried.items():
        # A search that lacks some moves may end early, and then its speed here shows nothing.
        is_untested = check.kind == "speed" and any(slip.misread for slip in again.slips)
        only_slips = again.passed and again.slips and not results[check].passed
        if only_slips and not (is_untested and is_ever_stopped):
            excused[check] = _priced(results[check], again.slips, prices)
    return results | excused


def without_tables(results: Results, function: str) -> Results:
    """A public check could be passed from a table, so it counts only with the easy hidden cases."""
    own = [check for check in results if function in check.functions]
    easy = next((results[check] for check in own if check.is_easy_cases), None)
    if not easy or _is_right(easy):
        return results
    public = [check for check in own if not check.hidden]
    return _withheld(results, public, easy, _NO_TABLES.format(function))


def without_wrong_speed(results: Results, function: str, ran: Mapping[Check, Ran]) -> Results:
    """Speed points go only to code that is right, slips apart."""

    def shows_it_wrong(check: Check) -> bool:
        if check.kind == "speed":
            failure = (failed := ran[check].failed) and failed.failure
            return bool(failure and failure.attempt.returned and not failure.attempt.right)
        return bool(check.max_score or check.is_easy_cases)

    own = [check for check in results if check.functions[0] == function]
    for wrong in (
        check for check in own if not _is_right(results[check]) and shows_it_wrong(check)
    ):
        speed = [check for check in own if check.kind == "speed"]
        return _withheld(results, speed, results[wrong], _NOT_RIGHT.format(function))
    return results


def _is_right(result: CheckResult) -> bool:
    return result.passed or bool(result.slips)


def _priced(
    result: CheckResult, slips: Sequence[Model], prices: Mapping[str, float]
) -> CheckResult:
    ids = tuple(slip.id or "" for slip in slips)
    share = max(0, 1 - sum(prices.get(id, USUAL_PRICE) for id in ids))
    what = " and ".join(slip.does for slip in slips)
    cost = (
        f"The code {what}. Apart from that it passes, so this costs {1 - share:.0%} of the "
        f"check's points, and {share:.0%} are kept."
    )
    feedback = replace(result.feedback, message=f"{result.feedback.message}\n\n{cost}")
    awarded = points(result.max_score * share) or None
    return replace(result, feedback=feedback, slips=ids, awarded=awarded)


def _withheld(results: Results, checks: list[Check], cause: CheckResult, why: str) -> Results:
    def withheld(result: CheckResult) -> CheckResult:
        # The last paragraph of a check that has a slip says that it keeps some points.
        message = why if result.passed else result.feedback.message.rpartition("\n\n")[0]
        feedback = replace(result.feedback, message=message)
        awarded = 0 if result.passed else None
        return replace(
            result, awarded=awarded, slips=(), withheld_for=cause.name, feedback=feedback
        )

    return results | {check: withheld(results[check]) for check in checks if results[check].score}
