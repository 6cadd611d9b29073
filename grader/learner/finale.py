"""What a learner is told on finishing the core, or the course."""

from grader.course import Step
from grader.learner.progress import Progress
from grader.text import times
from grader.workspace import Workspace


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
