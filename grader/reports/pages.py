"""The class report, and a student's feedback."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from grader.course import Course
from grader.grading.settings import Settings
from grader.reports.html import render
from grader.reports.overview import overview
from grader.reports.review import doubts_about
from grader.results import CheckResult, Feedback, StepResult, SubmissionResult, total
from grader.text import printable

MAX_LINES = 3000  # Of one file, on a page.


class Loss(NamedTuple):
    """The checks of a step that fail in one and the same way."""

    step: str
    points: float
    checks: list[str]
    feedback: Feedback


def report_page(
    settings: Settings,
    graded: Sequence[SubmissionResult],
    pages: Mapping[str, str],
    graded_at: str,
    changes: Sequence[str],
    reference_shapes: Sequence[str],
) -> str:
    return render(
        "report.html",
        course=settings.course,
        settings=settings,
        graded=graded,
        pages=pages,
        graded_at=graded_at,
        changes=changes,
        doubts_about=doubts_about,
        **overview(graded, reference_shapes),
    )


def feedback_page(course: Course, result: SubmissionResult) -> str:
    losses = [loss for step in result.steps for loss in _losses(course, step)]
    marks: dict[tuple[str, int], list[str]] = {}
    for number, loss in enumerate(losses):
        if loss.feedback.place:
            marks.setdefault(loss.feedback.place, []).append(f"loss-{number}")
    feedbacks = [check.feedback for step in result.steps for check in step.checks]
    for id in result.mistakes:
        for place in [f.place for f in feedbacks if f.mistake == id and f.place][:1]:
            marks.setdefault(place, []).append(id)
    code = {label: text.rstrip().split("\n")[:MAX_LINES] for label, text in result.code.items()}
    values: dict[str, Any] = {"losses": losses, "marks": marks, "code": code}
    return render("feedback.html", course=course, result=result, sums=sums(result), **values)


def feedback_text(course: Course, result: SubmissionResult) -> str:
    parts = [f"Feedback for {result.student.name or result.id}", summary(result), *result.notes]
    parts += [f"Handed in but not used: {', '.join(result.unused)}."] if result.unused else []
    for loss in (loss for step in result.steps for loss in _losses(course, step)):
        heading = f"{loss.step}: {loss.points} lost, in: {'; '.join(loss.checks)}"
        parts.append(f"{'-' * 60}\n{heading}\n\n{loss.feedback.message}")
    return printable("\n\n".join(parts)) + "\n"


def summary(result: SubmissionResult) -> str:
    has_mark = result.score is not None
    mark = f"Mark: {result.score} of {result.max_score}." if has_mark else "There is no mark yet."
    return " ".join(filter(None, [mark, *sums(result), result.adjustment.comment]))


def sums(result: SubmissionResult) -> list[str]:
    """How the mark comes from the checks' points."""
    decision, days = result.adjustment, result.student.days_late
    late = f"It was {days:.1f} days late" if days and days >= 0.1 else "It was late"
    extension = f"You had an extension of {decision.extension} days."
    facts = {
        f"The checks gave {result.earned}.": result.score != result.earned and result.steps,
        f"{late}, which cost {result.penalty}.": result.penalty and decision.mark is None,
        "Lateness is waived." if decision.extension == "all" else extension: decision.extension,
        f"Your instructor chose {decision.use} as the file that counts.": decision.use,
        f"Your instructor set the mark to {decision.mark}.": decision.mark is not None,
        f"Your instructor added {decision.add}.": decision.add > 0,
        f"Your instructor took {-decision.add}.": decision.add < 0,
    }
    return [fact for fact, holds in facts.items() if holds]


def _losses(course: Course, step: StepResult) -> list[Loss]:
    groups: dict[str, list[CheckResult]] = {}
    for check in (c for c in step.checks if c.score < c.max_score or not c.passed):
        groups.setdefault(check.feedback.mistake or check.feedback.message, []).append(check)
    heading = course.find(step.step).heading
    losses = [
        Loss(heading, total(c.max_score for c in same), [c.name for c in same], same[0].feedback)
        for same in groups.values()
    ]
    return sorted(losses, key=lambda loss: -loss.points)
