"""Asks a worker for a replay, since only a worker can run a learner's code."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from grader.pictures.replay import Replay

if TYPE_CHECKING:
    from grader.grading.session import Session


@dataclass(frozen=True)
class Draw:
    files: Mapping[str, bytes]
    step: str
    typed: Sequence[str] = ()  # An input of the learner's own.

    def serve(self, session: "Session") -> Replay:
        from grader.checks.typed_input import typed_cases
        from grader.pictures.director import replay_case, replay_step

        step, bench = session.plan.course.find(self.step), session.bench(self.files)
        if self.typed:
            return replay_case(step, bench, *typed_cases(step, self.typed)[-1])
        return replay_step(step, bench, session.first_failure(self.files, step.id))
