"""Finds the tests that a learner has added to a workspace, or changed."""

import re
from collections.abc import Iterator

from grader.compat.first_release import is_from_the_first_release
from grader.course import Step
from grader.workspace import Workspace

_TEST = re.compile(r"^(?=def test|@|class )", re.M)


def own_tests(workspace: Workspace, step: Step) -> dict[str, bytes]:
    """The files, by name, that are not as they were handed out and that concern this step."""
    found = {}
    names = [step.module, *(function.name for function in step.functions)]
    others = {f"test_{other.file}" for other in workspace.course.steps if other != step}
    for path in sorted((workspace.root / "tests").rglob("test_*.py")):
        if workspace.is_clone or path.name in others:
            continue
        data = path.read_bytes().replace(b"\r\n", b"\n")
        text = f"{path.name} {data.decode(errors='replace')}"
        if not is_from_the_first_release(data) and any(name in text for name in names):
            found[path.relative_to(workspace.root / "tests").as_posix()] = data
    handed_out = _handed_out(step)
    return {name: data for name, data in found.items() if data != handed_out}


def stray_tests(workspace: Workspace) -> Iterator[str]:
    """The files of tests that no step would run, as after a slip in a function's name."""
    names = [*workspace.course.functions, *(step.module for step in workspace.course.steps)]
    for path in [] if workspace.is_clone else sorted(workspace.root.glob("tests/**/test_*.py")):
        text = f"{path.name} {path.read_text('utf-8', 'replace')}"
        if not any(name in text for name in names) and not re.match(r"test_s\d\d_", path.name):
            yield path.relative_to(workspace.root).as_posix()


def unchanged_tests(files: dict[str, bytes], step: Step) -> tuple[str, ...]:
    """The tests in the step's own file that the public checks have run already."""
    handed_out = _TEST.split(_handed_out(step).decode())
    theirs = files.get(f"public/test_{step.file}", b"").decode(errors="replace")
    same = {part.strip() for part in handed_out} & {part.strip() for part in _TEST.split(theirs)}
    return tuple(name for part in same for name in re.findall(r"\Adef (test\w*)", part))


def _handed_out(step: Step) -> bytes:
    path = step.tests("public")
    return path.read_bytes().replace(b"\r\n", b"\n") if path.exists() else b""
