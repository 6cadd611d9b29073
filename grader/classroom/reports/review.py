"""Decides which marks an instructor should look at before they stand."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.results import Flag, StepResult, SubmissionResult, points

REVIEW = "review"  # In place of a column, for a flag that the decisions themselves raise.


class ReviewItem(NamedTuple):
    flag: Flag
    at_stake: float


def review_items(result: SubmissionResult) -> list[ReviewItem]:
    """Why a person should look before this mark stands, unless a decision has settled it."""
    decision = result.adjustment
    best = max((option.score for option in result.options), default=0)
    least = min((option.score for option in result.options), default=0)
    raised = [
        ReviewItem(flag, points(best - least)) for flag in result.flags if flag.column == REVIEW
    ]
    if decision.mark is not None or result.reviewed:
        return raised
    settled = (REVIEW, "use") if decision.use else (REVIEW,)
    flags = [flag for flag in result.flags if flag.column not in settled]
    if result.status != "graded":
        flags.insert(0, Flag(f"{result.status}: {' '.join(result.notes)}"))
    elif result.unused and not (flags or raised or any(step.attempted for step in result.steps)):
        flags.append(Flag(f"No answer was found. Not used: {', '.join(result.unused)}."))
    flagged = {flag.step for flag in flags}
    flags += (
        flag
        for step in result.steps
        if step.step not in flagged and not any(row.slips for row in step.rubric)
        for flag in _never_ran(step)
    )
    lost = {step.step: step.max_score - step.score for step in result.steps}

    def at_stake(flag: Flag) -> float:
        if flag.column == "extension":
            return result.penalty or result.earned
        if flag.column == "use" and result.options:
            return points(best - (result.score or 0))
        return points(lost.get(flag.step, result.max_score - result.earned))

    return [*raised, *(ReviewItem(flag, at_stake(flag)) for flag in flags)]


def warnings_about(results: Sequence[SubmissionResult]) -> list[str]:
    """What must not reach a gradebook unseen: stale decisions, and totals over the maximum."""
    found = []
    for result in results:
        causes = [flag.cause for flag in result.flags if flag.column == REVIEW]
        causes += [over_the_maximum(result)] if result.reviewed else []
        found += [line_about(result.id, cause) for cause in dict.fromkeys(causes) if cause]
    return found


def over_the_maximum(result: SubmissionResult) -> str:
    if (result.score or 0) <= result.max_score:
        return ""
    return f"The total, {result.score}, is over the maximum of {result.max_score}."


def line_about(id: str, text: str) -> str:
    """A line on a student. Words at each side keep a right-to-left name from reversing it."""
    return f"Student {id}, mark: {text}" if is_right_to_left(id) else f"{id}: {text}"


def is_right_to_left(text: str) -> bool:
    return any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in text)


def _never_ran(step: StepResult) -> Iterator[Flag]:
    all_errors = all(check.feedback.outcome == "error" for check in step.checks)
    broken = (c for c in step.checks if all_errors or c.feedback.outcome in ("crashed", "not-run"))
    if check := next(broken, None):
        where = "every check" if all_errors else f"“{check.name}”"
        yield Flag(f"{step.step}, in {where}: {check.feedback.summary}", step.step)
