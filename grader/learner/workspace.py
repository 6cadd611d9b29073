"""The folder that a learner works in."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from grader import course, storage
from grader.course import Step
from grader.errors import BadInput

_PYTEST_INI = """\
# Plain `pytest` runs the public checks on your files. `ladder check` does too, one step at a time.
[pytest]
addopts = -p grader.checks.plugin --import-mode=importlib
testpaths = tests/public
pythonpath = tests/public
ladder_answers = exercises
timeout = 600
"""


@dataclass(frozen=True)
class Workspace:
    root: Path

    @classmethod
    def find(cls) -> "Workspace":
        """The workspace, or clone of the kit, that the current folder is in."""
        here = Path.cwd()
        for folder in (here, *here.parents):
            exercises = (folder / "exercises" / step.file for step in course.steps())
            if (folder / "tests/public/rules").is_dir() or any(map(Path.exists, exercises)):
                return cls(folder)
        raise BadInput("This folder is not in a workspace. Make one with `ladder init DIR`.")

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
        for name, content in _starting_files():
            path = self.root / name
            if not path.exists() and not path.is_symlink():
                storage.write(path, content)
                added.append(path)
        return added


def _starting_files() -> Iterator[tuple[Path, str | bytes]]:
    yield Path("pytest.ini"), _PYTEST_INI
    checks = course.PUBLIC_CHECKS.rglob("*.py")
    for path in sorted([*course.STUBS.glob("*.py"), *course.LESSONS.glob("*.ipynb"), *checks]):
        yield path.relative_to(course.ROOT), path.read_bytes()
