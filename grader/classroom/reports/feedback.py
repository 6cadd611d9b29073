"""A student's feedback, as a page and as plain text."""

import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from grader.classroom.choices import in_words
from grader.classroom.reports.losses import Loss, anchor, losses_of, mistakes_of, rubric_text
from grader.course import Course
from grader.display.html import render
from grader.results import CheckResult, StepResult, SubmissionResult
from grader.text import printable

MAX_LINES = 3000  # Of one file, on a page.
CONTEXT = 7  # Lines that are shown on each side of the one that a failure points to.
MAX_BODY = 20  # Lines of a function, where a failure points to none of them.
TEXT_WIDTH = 78
# As far as the first statement after its docstring.
_FUNCTION = re.compile(
    r"(?ms)^[ \t]*def (?P<name>\w+)\(.{0,500}?\)[^:\n]*:[ \t]*(#[^\n]*)?\s*"
    r"(?P<doc>r?(?P<quotes>\"\"\"|''').*?(?P=quotes)\s*)?"
)


class Excerpt(NamedTuple):
    """The lines of a file that stand beside a failure."""

    label: str
    first: int
    lines: list[str]
    marked: int | None = None


def feedback_page(course: Course, result: SubmissionResult) -> str:
    losses = losses_of(course, result)
    code = {label: text.rstrip().split("\n") for label, text in result.code.items()}
    return render(
        "feedback.html",
        course=course,
        result=result,
        sums=sums(result),
        losses=[(loss, _excerpt(loss, code, result.graded_code or code)) for loss in losses],
        earned=[(step, _calls_that_earn(step)) for step in result.steps],
        anchors=_anchors(losses),
        places={loss.feedback.place for loss in losses},
        code=code,
        max_lines=MAX_LINES,
    )


def feedback_text(course: Course, result: SubmissionResult) -> str:
    parts = [f"Feedback for {result.student.name or result.id}", summary(result), *result.notes]
    parts += [f"Handed in but not used: {', '.join(result.unused)}."] if result.unused else []
    for step in (step for step in result.steps if step.rubric):
        heading = f"{course.find(step.step).heading}: {step.score} of {step.max_score}"
        parts += [f"{heading}\n{rubric_text(step, with_calls=False)}"]
    for loss in losses_of(course, result):
        checks = "\n".join(f"- {name} ({fate})" for name, fate in loss.checks)
        parts += [f"{'-' * 60}\n{loss.heading}", loss.feedback.message]
        parts += [f"{loss.lead}\n{checks}"]
    return "".join(f"{_wrapped(line)}\n" for line in printable("\n\n".join(parts)).split("\n"))


def summary(result: SubmissionResult) -> str:
    has_mark = result.score is not None
    mark = f"Mark: {result.score} of {result.max_score}." if has_mark else "There is no mark yet."
    return " ".join(filter(None, [mark, *sums(result), result.adjustment.comment]))


def sums(result: SubmissionResult) -> list[str]:
    """How the mark comes from the checks' points."""
    decision, days = result.adjustment, result.lateness.days_late
    late = f"It was {days:.1f} days late" if days and days >= 0.1 else "It was late"
    extension = f"You had an extension of {decision.extension} days."
    facts = {
        f"The checks gave {result.earned}.": result.score != result.earned and result.steps,
        f"{late}, which cost {result.penalty}.": result.penalty and decision.mark is None,
        "Lateness is waived." if decision.extension == "all" else extension: decision.extension,
        f"Your instructor chose what counts: {in_words(decision.use)}.": decision.use,
        f"Your instructor set the mark to {decision.mark}.": decision.mark is not None,
        f"Your instructor added {decision.add}.": decision.add > 0,
        f"Your instructor took {-decision.add}.": decision.add < 0,
    }
    return [fact for fact, holds in facts.items() if holds]


def _calls_that_earn(step: StepResult) -> dict[str, list[CheckResult]]:
    """The rows of the rubric that were earned, by the call that shows them."""
    shown: dict[str, list[CheckResult]] = {}
    for row in (row for row in step.rubric if row.passed and row.feedback.message):
        shown.setdefault(row.feedback.message, []).append(row)
    return shown


def _wrapped(line: str) -> str:
    """A line that is too long goes on under its own first word."""
    indent = " " * min(len(line) - len(line.lstrip("- ")), TEXT_WIDTH // 2)
    return textwrap.fill(line, TEXT_WIDTH, subsequent_indent=indent, break_on_hyphens=False)


def _anchors(losses: Sequence[Loss]) -> dict[str, int]:
    """The number of the loss that each mistake leads to: one that tells of it, if any does."""
    parts = [(number, part) for number, loss in enumerate(losses) for part in loss.parts]
    slips = {anchor(p.step.id, slip): n for n, p in parts[::-1] for slip in p.check.slips}
    return slips | {anchor(p.step.id, id): n for n, p in parts if (id := p.check.feedback.mistake)}


def _excerpt(loss: Loss, code: Mapping[str, list[str]], graded: Iterable[str]) -> Excerpt | None:
    """The code around the line that a loss points to, or else the body of its function."""
    feedback = loss.feedback
    if feedback.place and feedback.place[0] in code:
        label, number = feedback.place
        first = max(1, number - CONTEXT)
        return Excerpt(label, first, code[label][first - 1 : number + CONTEXT], number)
    if not any(mistakes_of(part.check) for part in loss.parts):
        return None
    called = [f for f in loss.steps[0].functions if f.name == feedback.function]
    names = {feedback.function, *(name for function in called for name in function.names)}
    bodies = [
        Excerpt(label, first, code[label][first - 1 : first - 1 + MAX_BODY])
        for label in graded
        for text in ["\n".join(code[label])]
        for found in _FUNCTION.finditer(text)
        if found["name"] in names and not text.startswith("raise NotImpl", found.end())
        for first in [text.count("\n", 0, found.end() if found["doc"] else found.start()) + 1]
    ]
    return bodies[-1] if bodies else None  # The last definition is the one that is run.
