"""Where a learner stands: how a check went in brief, and what to do next."""

from dataclasses import replace
from typing import NamedTuple

from grader.course import Step
from grader.course.workspace import Workspace
from grader.learn.progress import Progress
from grader.results import StepResult
from grader.text import times

SPEED_IS_NEXT = "The answers are right. Checking their speed …"
SPEED_WAITS = "Speed is checked once the answers are right."


def in_brief(result: StepResult) -> str:
    if not result.attempted:
        return "not attempted"
    passed = len(result.checks) - len(result.failures)
    every = len(result.checks) + len(result.waiting)
    return f"{passed} of {every} checks pass"


def said_once(result: StepResult) -> StepResult:
    """Keep one failed check for each cause."""
    first = {check.feedback.cause: check for check in reversed(result.failures)}
    kept = (
        check for check in result.checks if check.passed or check is first[check.feedback.cause]
    )
    return replace(result, checks=tuple(kept))


class Milestone(NamedTuple):
    """The end of the course, or of its core."""

    heading: str
    built: list[str]  # A line for each step.
    remark: str
    following: Step | None


def milestone(workspace: Workspace, just_solved: Step | None) -> Milestone | None:
    """Give one if the course is finished, or if that step has finished its core."""
    course, progress = workspace.course, Progress(workspace)
    solved, following = progress.solved(), progress.current()
    steps = [step for step in course.steps if step.core or not following]
    if following and (just_solved not in steps or any(step not in solved for step in steps)):
        return None
    heading = "The core is solved." if following else "Every step is solved."
    built = [_built(step, progress.cost(step)) for step in steps]
    is_costly = any(progress.cost(step) > 1.5 for step in steps)
    return Milestone(
        heading, built, "A few times the work is fine." if is_costly else "", following
    )


def finale(workspace: Workspace, just_solved: Step | None = None) -> str:
    """Put a milestone into words for a terminal or a notebook. Without one, it is empty."""
    if not (reached := milestone(workspace, just_solved)):
        return ""
    onward = f". {workspace.course.afterwards}"
    if step := reached.following:
        onward = f", and `ladder lesson {step.number}` goes on to “{step.title}”."
    lines = [f"{reached.heading} You have built:", *(f"  {one}" for one in reached.built)]
    told = "\n".join([*lines, reached.remark]).strip()
    return f"{told}\n\n`ladder submit` packs your work{onward}".strip()


def _built(step: Step, cost: float) -> str:
    functions = " and ".join(function.name for function in step.functions)
    work = f", with {times(cost)} the reference's work" if cost else ""
    return f"{step.title}: {functions}{work}"


def what_next(workspace: Workspace, step: Step, result: StepResult) -> str:
    file = workspace.shown(workspace.file(step))
    if not result.attempted and not workspace.file(step).exists():
        return f"Next: {file} is missing. `ladder init` adds it."
    if not result.attempted and not step.lesson.exists():
        return f"Next: the task is in {file}."
    if not result.attempted:
        return f"Next: `ladder lesson {step.number}` teaches this step. The task is in {file}."
    if not result.passed:
        offers = {"hint": step.has_hints, "walk": not step.has_a_class}
        commands = " or ".join(f"`ladder {one} {step.number}`" for one in offers if offers[one])
        return f"Next: edit {file}{commands and f', or run {commands}'}."
    compare = ""
    if step.solutions():  # A learners' pack has none.
        compare = f" `ladder solution {step.number}` compares yours with the reference."
    if not step.has_a_class:
        compare += f" `ladder quiz {step.number}` asks you about it."
    ending = finale(workspace, step)
    if following := Progress(workspace).current(after=step):
        is_last = step == workspace.course.steps[-1]
        further = f"\n{workspace.course.afterwards}" if is_last else ""
        onward = f"Next: {workspace.shown(workspace.file(following))}.{compare}{further}"
        return f"{ending}\n\n{onward}".strip()
    return ending + compare
