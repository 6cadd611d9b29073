"""Decides which marks an instructor should look at before they stand."""

from collections.abc import Iterator
from typing import NamedTuple

from grader.results import Flag, StepResult, SubmissionResult, points


class Doubt(NamedTuple):
    flag: Flag
    at_stake: float


def doubts_about(result: SubmissionResult) -> list[Doubt]:
    """Why a person should look before this mark stands, unless a decision has settled it."""
    decision = result.adjustment
    if decision.mark is not None:
        cause = outdated_mark(result)
        return [Doubt(Flag(cause), points(abs(result.earned - decision.mark)))] if cause else []
    flags = [flag for flag in result.flags if not (flag.column == "use" and decision.use)]
    if result.status != "graded":
        flags.insert(0, Flag(f"{result.status}: {' '.join(result.notes)}"))
    elif not any(step.attempted for step in result.steps):
        flags.append(Flag("No answer to any step was found."))
    flagged = {flag.step for flag in flags}
    flags += (
        flag for step in result.steps if step.step not in flagged for flag in _never_ran(step)
    )
    lost = {step.step: step.max_score - step.score for step in result.steps}

    def at_stake(flag: Flag) -> float:
        if flag.column == "extension":
            return result.penalty or result.earned
        return points(lost.get(flag.step, result.max_score - result.earned))

    return [Doubt(flag, at_stake(flag)) for flag in flags]


def outdated_mark(result: SubmissionResult) -> str:
    if result.earned_when_marked in (None, result.earned):
        return ""
    return (
        f"The checks gave {result.earned_when_marked} when you set the mark, and now give "
        f"{result.earned}. Remove the mark; or, to keep it, change its comment."
    )


def _never_ran(step: StepResult) -> Iterator[Flag]:
    all_errors = all(check.feedback.outcome == "error" for check in step.checks)
    broken = (c for c in step.checks if all_errors or c.feedback.outcome in ("crashed", "not-run"))
    if check := next(broken, None):
        where = "every check" if all_errors else f"“{check.name}”"
        yield Flag(f"{step.step}, in {where}: {check.feedback.summary}", step.step)
