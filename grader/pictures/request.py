"""Asks a worker for a picture, since only a worker can run a learner's code."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from grader.pictures.replay import Picture

if TYPE_CHECKING:
    from grader.grading.session import Session


@dataclass(frozen=True)
class Draw:
    files: Mapping[str, bytes]
    step: str
    ends: tuple[str, str] | None = None

    def serve(self, session: "Session") -> Picture:
        from grader.pictures.recording import record

        failures = [] if self.ends else session.grade("", self.files, [self.step]).steps[0].failures
        examples = [check.feedback.example for check in failures if check.feedback.example]
        step = session.plan.course.find(self.step)
        return record(step, session.bench(self.files), examples, self.ends)
