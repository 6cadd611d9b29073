"""Runs the public checks on a workspace, and remembers the result."""

from collections.abc import Iterable
from typing import NamedTuple

from grader.course import Step
from grader.errors import BadInput
from grader.grading.plan import Plan
from grader.grading.worker import Worker
from grader.learner.progress import Progress
from grader.learner.workspace import Workspace
from grader.results import StepResult


class Checked(NamedTuple):
    step: Step
    result: StepResult
    notes: tuple[str, ...]


def public_worker(steps: Iterable[Step]) -> Worker:
    return Worker(Plan(tuple(step.id for step in steps)))


def check_step(workspace: Workspace, step: Step, worker: Worker) -> Checked:
    progress = Progress(workspace)
    fingerprint = progress.fingerprint(step)  # Before the run: the file may be saved during it.
    graded = worker.grade("", workspace.code(), [step.id])
    if graded.status != "graded":
        raise BadInput(" ".join(graded.notes))
    [result] = graded.steps
    progress.record(step, fingerprint if result.passed else "", next(iter(result.mistakes), ""))
    told = [check.feedback.message for check in result.failures]
    notes = tuple(note for note in graded.notes if not any(note in text for text in told))
    return Checked(step, result, notes)


def what_next(workspace: Workspace, checked: Checked) -> str:
    step, result, _ = checked
    file = workspace.shown(workspace.file(step))
    if not result.attempted and not workspace.file(step).exists():
        return f"Next: {file} is missing. `ladder init` adds it."
    if not result.attempted:
        return f"Next: open {file}. It explains the task."
    if not result.passed:
        return f"Next: edit {file}, or run `ladder hint {step.number}`."
    compare = f" `ladder solution {step.number}` compares yours with the reference."
    compare *= bool(step.solutions())  # A learners' pack has none.
    if following := Progress(workspace).current(after=step):
        return f"Next: {workspace.shown(workspace.file(following))}.{compare}"
    return f"Every step is solved.{compare} `ladder submit` packs your work."
