"""Runs the public checks on a workspace, and remembers the result."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from grader.checks.limits import IN_ALL
from grader.course import Step
from grader.errors import BadInput, GraderFault
from grader.grading.plan import Plan
from grader.grading.requests import AnswersElsewhere, FilesUsed
from grader.grading.worker import Worker
from grader.learner.comparison import OWN_TEST, public_calls
from grader.learner.finale import finale
from grader.learner.own_tests import own_tests, stray_tests, unchanged_tests
from grader.learner.progress import Progress, Standing
from grader.results import CheckResult, Feedback, StepResult
from grader.text import one_line
from grader.workspace import Workspace

if TYPE_CHECKING:
    from grader.pictures.replay import Replay


class Checked(NamedTuple):
    step: Step
    result: StepResult
    notes: tuple[str, ...]


def public_worker(workspace: Workspace, *steps: Step) -> Worker:
    return Worker(Plan(workspace.course, tuple(s.id for s in steps or workspace.course.steps)))


def check_step(
    workspace: Workspace, step: Step, worker: Worker, files: dict[str, bytes] | None = None
) -> Checked:
    files = files or workspace.code()
    graded = worker.grade("", files, [step.id])
    if graded.status != "graded":
        raise BadInput(" ".join(graded.notes))
    [result] = graded.steps
    if result.attempted:
        result = replace(result, checks=(*result.checks, *_own_checks(workspace, step, files)))
    used = worker.ask(FilesUsed(files, step.id)) | {f"exercises/{step.file}"}
    checked = {name: data for name, data in files.items() if name in used}
    Progress(workspace).record(step, checked, _standing(workspace, step, result))
    told = [check.feedback.message for check in result.failures]
    notes = tuple(note for note in graded.notes if not any(note in text for text in told))
    strays = (
        f"{name} was not run: it names none of the course's functions."
        for name in stray_tests(workspace)
    )
    is_alone = used == {own := f"exercises/{step.file}"}
    elsewhere = {} if is_alone else worker.ask(AnswersElsewhere(files, step.id))
    copies = (
        f"{name} was taken from {file}, since {own} has none." for name, file in elsewhere.items()
    )
    return Checked(step, result, (*map(one_line, copies), *notes, *strays))


def replay_of(workspace: Workspace, step: Step, typed: Sequence[str] = ()) -> "Replay":
    from grader.pictures.request import Draw

    with public_worker(workspace, step) as worker:
        return worker.ask(Draw(workspace.code(), step.id, typed))


def _own_checks(workspace: Workspace, step: Step, files: dict[str, bytes]) -> list[CheckResult]:
    if not (tests := own_tests(workspace, step)):
        return []
    plan = Plan(workspace.course, (step.id,), own_tests=tests, skip=unchanged_tests(tests, step))
    try:
        with Worker(plan) as worker:
            checks = worker.grade("", files).steps[0].checks
    except (BadInput, GraderFault) as problem:
        how = f"A test is handed your function, as in `def test_mine({step.functions[-1].name}):`."
        feedback = Feedback("error", str(problem), f"{problem}\n\n{how}")
        return [CheckResult("Your own tests can be run", "correctness", False, 0, feedback)]
    return [replace(check, name=OWN_TEST + check.name) for check in checks]


def _standing(workspace: Workspace, step: Step, result: StepResult) -> Standing:
    calls = [call for check in result.checks for call in check.calls]
    failing = next((c.calls[-1].function for c in result.failures if c.calls), "")
    unwritten = (f.name for f in step.functions if f.name not in {c.function for c in calls})
    table = workspace.course.limits()
    reference = [table[f.name].get(IN_ALL, {}).get("public", 0) for f in step.functions]
    return Standing(
        result.passed,
        "" if result.passed else result.to_fix_first.feedback.mistake or "",
        failing or next(unwritten, ""),
        {check.kind for check in result.failures} == {"speed"}
        and result.failures[0].feedback.outcome == "timeout",
        sum(call.used for call in public_calls(result)) / sum(reference) if all(reference) else 0.0,
    )


def what_next(workspace: Workspace, checked: Checked) -> str:
    step, result, _ = checked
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
