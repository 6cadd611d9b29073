"""Where a learner stands: how a check went in brief, and what to do next."""

from dataclasses import replace

from grader.course import Step
from grader.course.workspace import Workspace
from grader.learn.progress import Progress
from grader.results import StepResult
from grader.text import times


def in_brief(result: StepResult) -> str:
    if not result.attempted:
        return "not attempted"
    return f"{len(result.checks) - len(result.failures)} of {len(result.checks)} checks pass"


def said_once(result: StepResult) -> StepResult:
    """Keep one failed check for each cause, and call no function slow while it is wrong."""
    kept, causes, wrong = [], set[str](), set[str]()
    for check in result.checks:
        if not check.passed:
            function = {call.function for call in check.calls[-1:]}  # The last call failed it.
            if check.kind == "correctness":
                wrong |= function
            if check.feedback.cause in causes or (check.kind == "speed" and function & wrong):
                continue
            causes.add(check.feedback.cause)
        kept.append(check)
    return replace(result, checks=tuple(kept))


def finale(workspace: Workspace, just_solved: Step | None = None) -> str:
    """Empty unless the course is finished, or that step has finished its core."""
    course, progress = workspace.course, Progress(workspace)
    solved = progress.solved()
    if len(solved) == len(course.steps):
        steps, heading = solved, "Every step is solved."
        onward = f"`ladder submit` packs your work. {course.afterwards}"
    else:
        steps, heading = [step for step in course.steps if step.core], "The core is solved."
        following = progress.current()
        if just_solved not in steps or not following or any(s not in solved for s in steps):
            return ""
        onward = (
            f"`ladder submit` packs your work, and `ladder lesson {following.number}` goes on to "
            f"“{following.title}”."
        )
    built = [_built(step, progress.cost(step)) for step in steps]
    measured = ["A few times the work is fine."] * any(progress.cost(s) > 1.5 for s in steps)
    return "\n".join([f"{heading} You have built:", *built, *measured, "", onward.strip()])


def _built(step: Step, cost: float) -> str:
    functions = " and ".join(function.name for function in step.functions)
    work = f", with {times(cost)} the reference's work" if cost else ""
    return f"  {step.title}: {functions}{work}"


def what_next(workspace: Workspace, step: Step, result: StepResult) -> str:
    file = workspace.shown(workspace.file(step))
    if not result.attempted and not workspace.file(step).exists():
        return f"Next: {file} is missing. `ladder init` adds it."
    if not result.attempted:
        return f"Next: `ladder lesson {step.number}` teaches this step. The task is in {file}."
    if not result.passed:
        return (
            f"Next: edit {file}, or run `ladder hint {step.number}` or `ladder walk {step.number}`."
        )
    compare = ""
    if step.solutions():  # A learners' pack has none.
        compare = f" `ladder solution {step.number}` compares yours with the reference."
    compare += f" `ladder quiz {step.number}` asks you about it."
    ending = finale(workspace, step)
    if following := Progress(workspace).current(after=step):
        is_last = step == workspace.course.steps[-1]
        further = f"\n{workspace.course.afterwards}" if is_last else ""
        onward = f"Next: {workspace.shown(workspace.file(following))}.{compare}{further}"
        return f"{ending}\n\n{onward}".strip()
    return ending + compare
