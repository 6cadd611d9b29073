"""Everything, besides the submission itself, that decides a mark."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from grader.course import Course
from grader.course.files import beside_the_tests
from grader.results import Status, SubmissionResult, total
from grader.text import one_line


@dataclass(frozen=True)
class Plan:
    course: Course = field(repr=False)
    steps: tuple[str, ...]
    seed: str | None = None  # With a seed, the hidden checks run too.
    time_multiplier: float = 1
    weights: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    extra_checks: Mapping[str, bytes] = field(default_factory=dict)  # Files, by name.
    own_tests: Mapping[str, bytes] = field(default_factory=dict)  # To run in place of the checks.
    explain: bool = True
    stop_early: bool = False  # Run only checks that carry points, as far as the first that fails.
    runs_all: bool = False  # Every public check and case, even where another makes it needless.
    headroom: float = 1  # As in `Limits`.
    limits: Mapping[str, Any] | None = None  # To use in place of the course's.
    partial_credit: bool = True
    prices: Mapping[str, float] = field(default_factory=dict)  # Of modelled mistakes, as shares.

    def points(self, step: str) -> Mapping[str, float]:
        """What the step is worth, by kind of check."""
        return self.weights.get(step) or self.course.find(step).points

    @property
    def max_score(self) -> float:
        return total(value for step in self.steps for value in self.points(step).values())

    @property
    def folders(self) -> list[str]:
        """The folders in tests/ whose checks it runs."""
        return ["public"] if self.seed is None else ["public", "hidden"]

    def check_files(self) -> dict[str, bytes]:
        """Give copies for pytest to collect, since it would look above the originals too."""
        files = {"pytest.ini": b"[pytest]\npythonpath = extra\n"}
        for step in map(self.course.find, self.steps):
            files |= {f"exercises/{name}": path.read_bytes() for name, path in step.given.items()}
            for folder in self.folders:
                files |= beside_the_tests(self.course.root, folder)
                if step.tests(folder).exists():
                    files[f"tests/{folder}/test_{step.file}"] = step.tests(folder).read_bytes()
        files |= {f"tests/{name}": data for name, data in self.own_tests.items()}
        return files | {f"extra/{name}": data for name, data in self.extra_checks.items()}

    def ungraded(self, id: str, status: Status, cause: str) -> SubmissionResult:
        return SubmissionResult(id, status, self.max_score, notes=(one_line(cause),))
