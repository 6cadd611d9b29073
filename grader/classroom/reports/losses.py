"""Groups the points that a student lost by their cause, so that each cause is told once."""

from collections.abc import Hashable
from dataclasses import replace
from textwrap import indent
from typing import NamedTuple

from grader.course import Course, Step
from grader.results import CheckResult, Feedback, StepResult, SubmissionResult, points, total
from grader.steps.models import SMALL_EDIT


class LostPoints(NamedTuple):
    """The part in a loss of one check, or of one row of a rubric."""

    step: Step
    check: CheckResult
    cause: CheckResult  # The check itself, unless it passes and its points are withheld.
    has_a_rubric: bool = False  # Its step has, so that only the rubric's rows lose points.

    @property
    def lost(self) -> float:
        return points(self.check.max_score - self.check.score)

    @property
    def in_words(self) -> str:
        check = self.check
        if not check.max_score:
            return "the rubric counts it" if self.has_a_rubric else "it has no points of its own"
        if self.cause is not check:
            return f"{self.lost} withheld: it passes, but counts only with “{self.cause.name}”"
        if check.withheld_for:
            return f"{self.lost} lost: it keeps points only with “{check.withheld_for}”"
        if check.score:
            return f"{self.lost} lost for the slip; it keeps {check.score} of {check.max_score}"
        return f"{self.lost} lost"


class Loss(NamedTuple):
    """The checks that lose points for one and the same cause."""

    parts: list[LostPoints]

    @property
    def lost(self) -> float:
        return total(part.lost for part in self.parts)

    @property
    def steps(self) -> list[Step]:
        return list({part.step.id: part.step for part in self.parts}.values())

    @property
    def heading(self) -> str:
        steps = self.steps
        numbers = ", ".join(str(step.number) for step in steps)
        where = steps[0].heading if len(steps) == 1 else f"Steps {numbers}"
        if not self.lost and any(part.has_a_rubric for part in self.parts):
            return f"{where}: another failure, which the rubric counts"
        if not self.lost:
            return f"{where}: a failure that costs no further points"
        return f"{where}: {self.lost} {'point' if self.lost == 1 else 'points'} lost"

    @property
    def feedback(self) -> Feedback:
        """The failure to show: if possible, a small one that gives the slip's cost and a line."""
        causes = [part.cause for part in self.parts]
        causes = [cause for cause in causes if cause.kind == "method"] or causes
        best = min(causes, key=lambda c: (c.kind == "speed", not c.slips, not c.feedback.place))
        return best.feedback

    @property
    def lead(self) -> str:
        """What stands above `checks`."""
        has_a_row = any(part.check.kind == "method" for part in self.parts)
        return "It affects these rows of the rubric:" if has_a_row else "It affects these checks:"

    @property
    def checks(self) -> list[tuple[str, str]]:
        """What the points were for, and what became of them."""
        listed = [part for part in self.parts if part.check.max_score] or self.parts
        prefix = "Step {}: " if len(self.steps) > 1 else ""
        return [(prefix.format(p.step.number) + p.check.name, p.in_words) for p in listed]


def losses_of(course: Course, result: SubmissionResult) -> list[Loss]:
    """They are in the order of the steps, and within a step the costliest is first."""
    groups: dict[Hashable, Loss] = {}
    for step in result.steps:
        for check in _losing(step):
            cause = _cause(check, step)
            loss = groups.setdefault(_likeness(_row_of(cause, step), step), Loss([]))
            loss.parts.append(LostPoints(course.find(step.step), check, cause, bool(step.rubric)))
    return sorted(groups.values(), key=lambda loss: (loss.steps[0].number, -loss.lost))


def mistakes_of(check: CheckResult) -> list[str]:
    """The ids of the mistake that its message tells of, and of any other slip."""
    named = check.feedback.mistake
    slips = (slip for slip in check.slips if not (named and slip == SMALL_EDIT.id))
    return list(dict.fromkeys(filter(None, [named, *slips])))


def anchor(step: str, mistake: str) -> str:
    """The place on a student's page that the class report links to."""
    return f"{step}--{mistake}"


def _losing(step: StepResult) -> list[CheckResult]:
    """With a rubric its rows lose the points, and a failed check only tells what went wrong."""
    if not step.rubric:
        return [c for c in step.checks if c.score < c.max_score or not c.passed]
    failures = (replace(check, max_score=0, awarded=None) for check in step.failures)
    return [*(row for row in step.rubric if not row.passed), *failures]


def _row_of(check: CheckResult, step: StepResult) -> CheckResult:
    """The row of the rubric that tells of this check's failure, or else the check."""
    rows = [row for row in step.rubric if not row.passed and check.kind != "method"]
    told = (row for row in rows if row.feedback.cause == check.feedback.cause)
    return [*told, *(row for row in rows if set(row.slips) & set(check.slips)), check][0]


def _cause(check: CheckResult, step: StepResult) -> CheckResult:
    if not check.passed:
        return check
    named = [other for other in step.failures if other.name == check.withheld_for]
    return [*named, check][0]


def _likeness(check: CheckResult, step: StepResult) -> Hashable:
    """Failures for which this is equal have one cause."""
    feedback = check.feedback
    if feedback.mistake or check.slips:
        return step.step, feedback.mistake or check.slips
    return feedback.cause if feedback.outcome == "error" else (step.step, feedback.cause)


def about_its_points(check: CheckResult, step: StepResult) -> str:
    if step.rubric:
        is_usual = check.awarded is None
        return "" if is_usual else "Its points are its share of what the step's rubric gives."
    # The rest is for marks that were stored without a rubric.
    if check.withheld_for:
        return f"Its points are withheld, because “{check.withheld_for}” fails."
    if check.score and not check.passed:
        return f"It fails only through a slip, and keeps {check.score} of {check.max_score}."
    return ""


def rubric_text(step: StepResult, with_calls: bool = True) -> str:
    """Each row, and under it the call that shows it, unless the row above has the same."""
    lines, shown = [], ""
    for row in step.rubric:
        lines.append(f"{'✓' if row.passed else '✗'} {row.name}: {row.score} of {row.max_score}")
        if (with_calls or row.passed) and row.feedback.message not in ("", shown):
            lines.append(indent(shown := row.feedback.message, "    "))
    return "\n".join(lines)
