"""The folder that a learner works in."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader import storage, stored, upgrades
from grader.course import BUILT_IN, Course, Step
from grader.course.files import beside_the_tests
from grader.course.loading import load_course
from grader.display.console import warn
from grader.errors import BadInput

VERSION = 2
SETTINGS = "ladder.toml"

PYTEST_INI = """\
# Plain `pytest` runs the public checks on {whose}, as `ladder check all` does.
[pytest]
addopts = -p grader.plugin --import-mode=importlib
testpaths = tests
ladder_answers = {answers}
timeout = 600
"""


@dataclass(frozen=True)
class Workspace:
    root: Path
    course: Course

    @classmethod
    def find(cls) -> "Workspace":
        """The workspace, or course, that the current folder is in."""
        workspace = cls.around(Path.cwd())
        if not workspace:
            raise BadInput("This folder is not in a workspace. Make one with `ladder init DIR`.")
        return workspace

    @classmethod
    def around(cls, here: Path) -> "Workspace | None":
        stubs = {stub.name for stub in BUILT_IN.glob("exercises/*.py")}
        for folder in (here, *here.parents):
            is_marked = any(os.path.exists(folder / name) for name in (SETTINGS, "course.toml"))  # noqa: PTH110 (it never raises)
            if is_marked or upgrades.is_a_first_workspace(folder, stubs):
                return cls.at(folder)
        return None

    @classmethod
    def at(cls, root: Path) -> "Workspace":
        for notice in upgrades.workspace(root):
            warn(notice)
        if (root / "course.toml").exists():
            return cls(root, load_course(root))
        if not (root / SETTINGS).exists():
            return cls(root, load_course())
        path = root / SETTINGS
        settings: dict[str, Any] = stored.read(path, storage.read_toml(path), dict, version=VERSION)
        if "course" not in settings:
            return cls(root, load_course())
        # The workspace may have moved together with its course, or alone.
        name, nearby = Path(str(settings["course"])), root / str(settings.get("nearby", ""))
        places = (nearby, BUILT_IN / "courses" / name)
        if place := next((p for p in places if (p / "course.toml").exists()), None):
            return cls(root, load_course(place))
        raise BadInput(
            f"This workspace's course is no longer in {name}. Say where it is now: "
            f"`ladder init {root} --course DIR`."
        )

    @property
    def is_clone(self) -> bool:
        return (self.root / "course.toml").exists()

    def file(self, step: Step) -> Path:
        return self.root / "exercises" / step.file

    def lesson(self, step: Step) -> Path:
        return self.root / "notebooks" / f"{step.module}.ipynb"

    def shown(self, path: Path) -> str:
        """The path as the learner would type it from where they are."""
        here = Path.cwd()
        return str(path.relative_to(here) if path.is_relative_to(here) else path)

    def code(self) -> dict[str, bytes]:
        """The learner's Python files, by name."""
        from grader.submission.files import read_folder

        return read_folder(self.root / "exercises")

    def save(self, path: Path, content: str | bytes) -> Path | None:
        """Write a file, and return the copy that was kept of what it replaced."""
        return storage.write_keeping_copy(path, content, self.root / "backups")

    def fill(self) -> list[Path]:
        """Add the files that are missing, and touch no other."""
        added = []
        for path, content in self._starting_files():
            if not path.exists() and not path.is_symlink():
                storage.write(path, content)
                added.append(path)
        return added

    def settings(self) -> str:
        """The text of ladder.toml."""
        course, values = self.course.root, {}
        if course.parent == BUILT_IN / "courses":
            values["course"] = course.name
        elif course != BUILT_IN:
            values["course"] = course.as_posix()
            if course.drive == self.root.drive:
                values["nearby"] = Path(os.path.relpath(course, self.root)).as_posix()
        return f"# `ladder init` writes this file.\n{stored.as_toml(values, VERSION)}"

    def _starting_files(self) -> Iterator[tuple[Path, str | bytes]]:
        from grader.course.notebooks import notebook_of

        yield self.root / SETTINGS, self.settings()
        yield self.root / "pytest.ini", PYTEST_INI.format(answers="exercises", whose="your files")
        for step in self.course.steps:
            yield self.file(step), step.stub.read_bytes()
            for name, path in step.given.items():
                yield self.root / "exercises" / name, path.read_bytes()
            if not self.lesson(step).exists():  # Making one is slow.
                yield self.lesson(step), notebook_of(step)
            if (tests := step.tests("public")).exists():
                yield self.root / "tests" / "public" / tests.name, tests.read_bytes()
        for name, data in beside_the_tests(self.course.root, "public").items():
            yield self.root / name, data
