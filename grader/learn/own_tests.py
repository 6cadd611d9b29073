"""Runs the tests that a learner has added to a workspace, or changed."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from grader.checking.plan import Plan
from grader.checking.worker import Worker
from grader.course import Step
from grader.course.workspace import Workspace
from grader.errors import BadInput, GraderFault
from grader.results import CheckResult, Feedback
from grader.storage import text_checksum
from grader.upgrades import is_from_the_first_release


def own_results(
    workspace: Workspace, step: Step, files: Mapping[str, bytes], start: Callable[[Plan], Worker]
) -> list[CheckResult]:
    """Run them in a worker of their own, since a test may do anything to its process."""
    if not (tests := _changed_files(workspace, step)):
        return []
    try:
        with start(Plan(workspace.course, (step.id,), own_tests=tests)) as worker:
            checks = worker.grade("", files).steps[0].checks
    except (BadInput, GraderFault) as problem:
        how = f"A test is handed your function, as in `def test_mine({step.functions[-1].name}):`."
        feedback = Feedback("error", str(problem), str(problem), advice=how)
        return [CheckResult("Your own tests can be run", "correctness", False, 0, feedback)]
    return [replace(c, name=f"Your test: {c.name}", is_learners_own=True) for c in checks]


def _changed_files(workspace: Workspace, step: Step) -> dict[str, bytes]:
    """Find the files of tests that concern this step, and are not as they were handed out."""
    found, original = {}, step.tests("public")
    names = [step.module, *(function.name for function in step.functions)]
    others = {f"test_{other.file}" for other in workspace.course.steps if other != step}
    handed_out = text_checksum(original.read_bytes()) if original.exists() else ""
    for path in [] if workspace.is_clone else sorted(workspace.root.glob("tests/**/test_*.py")):
        data = path.read_bytes()
        text = f"{path.name} {data.decode(errors='replace')}"
        is_unchanged = text_checksum(data) == handed_out or is_from_the_first_release(data)
        if path.name not in others and not is_unchanged and any(name in text for name in names):
            found[path.relative_to(workspace.root / "tests").as_posix()] = data
    return found


def stray_tests(workspace: Workspace) -> Iterator[str]:
    """The files of tests that no step would run, as after a slip in a function's name."""
    names = [*workspace.course.functions, *(step.module for step in workspace.course.steps)]
    for path in [] if workspace.is_clone else sorted(workspace.root.glob("tests/**/test_*.py")):
        text = f"{path.name} {path.read_text('utf-8', 'replace')}"
        if not any(name in text for name in names) and not re.match(r"test_s\d\d_", path.name):
            yield path.relative_to(workspace.root).as_posix()
