"""Hints, on the code as it is now."""

from grader.course import Step
from grader.learner.progress import Progress
from grader.workspace import Workspace


def next_hint(workspace: Workspace, step: Step) -> tuple[str, str]:
    progress, path = Progress(workspace), workspace.file(step)
    is_begun = path.exists() and not step.is_stub(path.read_bytes())
    if is_begun and not progress.is_checked(step):
        from grader.learner.checking import check_step, public_worker  # Slow to load.

        with public_worker(workspace, step) as worker:
            check_step(workspace, step, worker)
    return progress.next_hint(step)
