"""Tells pytest what a step's checks are: the tests in its file, and those that its rules declare.

Both go by the name of the step's file in tests/, so naming that file runs them all. They come from
the installed course, whatever has become of a workspace's copy. What a learner has added to that
copy is told apart here too, for plain pytest and for `ladder check` alike.
"""

import inspect
from collections.abc import Generator, Iterable, Sequence
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest

from grader.course import Step
from grader.steps import declared
from grader.steps.course_rules import rules_of
from grader.storage import text_checksum
from grader.upgrades import is_from_the_first_release


class _OfAStep(pytest.Module):
    def __init__(self, *, step: Step, **node: Any) -> None:
        super().__init__(**node)
        self.step = step
        self.folder = self.path.parent.name


class DeclaredChecks(_OfAStep):
    """The checks that a step's rules declare with `@check`."""

    def _getobj(self) -> ModuleType:
        module = ModuleType(self.path.stem)
        for name in (function.name for function in self.step.functions):
            rules = rules_of(self.step.module, name)
            vars(module).update(declared.tests_of(name, rules, hidden=self.folder == "hidden"))
        return module


class WrittenChecks(_OfAStep):
    """The tests in the course's file for a step, and any that a learner has put in their copy."""

    learners_own: Sequence[str] = ()

    def _getobj(self) -> ModuleType:
        original = self.step.tests(self.folder)
        copy = self.path.read_bytes() if self.path.exists() else None
        if copy is not None and text_checksum(copy) == text_checksum(original.read_bytes()):
            return self._imported()
        module = ModuleType(self.path.stem)
        module.__file__ = str(original)
        SourceFileLoader(module.__name__, module.__file__).exec_module(module)
        if copy is not None and not is_from_the_first_release(copy):
            added = _differences(vars(self._imported()), vars(module))
            vars(module).update(added)
            self.learners_own = list(added)
        return module

    def _imported(self) -> ModuleType:
        module: ModuleType = super()._getobj()  # type: ignore[no-untyped-call]
        return module


def _differences(copy: dict[str, Any], original: dict[str, Any]) -> dict[str, Any]:
    """Find what a learner has added. A test that they have changed runs beside the original."""
    found = {name: value for name, value in copy.items() if name not in original}
    for name, test in original.items():
        both: list[Any] = [test, copy.get(name)]
        are_tests = name.startswith("test") and all(map(inspect.isfunction, both))
        if are_tests and len(set(map(inspect.getsource, both))) > 1:
            found[f"{name}_as_changed"] = copy[name]
    return found


def is_learners_own(item: pytest.Item) -> bool:
    """Whether a learner has added this test to a step's file."""
    file = item.getparent(WrittenChecks)
    names = {node.name.partition("[")[0] for node in item.listchain()}
    return file is not None and not names.isdisjoint(file.learners_own)


class CourseChecks:
    """A pytest plugin that collects the checks of these steps, from these folders of tests/."""

    def __init__(self, root: Path, steps: Iterable[Step], folders: Sequence[str]) -> None:
        self._steps = {
            root / "tests" / folder / f"test_{step.file}": step
            for step in steps
            for folder in folders
        }

    def pytest_pycollect_makemodule(
        self, module_path: Path, parent: pytest.Collector
    ) -> WrittenChecks | None:
        step = self._steps.get(module_path)
        if not step or not step.tests(module_path.parent.name).exists():
            return None
        return WrittenChecks.from_parent(parent, path=module_path, step=step)

    @pytest.hookimpl(trylast=True)
    def pytest_collect_file(
        self, file_path: Path, parent: pytest.Collector
    ) -> DeclaredChecks | None:
        step = self._steps.get(file_path)
        return DeclaredChecks.from_parent(parent, path=file_path, step=step) if step else None

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        """Collect a step whose file is missing too, in the nearest folder that is left."""
        report = yield
        if isinstance(collector, pytest.Directory):
            for path in self._steps:
                if next(p for p in (path, *path.parents) if p.exists()) == collector.path:
                    written = self.pytest_pycollect_makemodule(path, collector)
                    in_the_rules = self.pytest_collect_file(path, collector)
                    report.result += filter(None, [written, in_the_rules])
                    report.result.sort(key=lambda node: node.path)
        return report
