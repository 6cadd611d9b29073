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
        from grader.pictures.director import failing_case, replay_of

        step = session.plan.course.find(self.step)
        told = None if self.typed else session.first_failure(self.files, step.id)
        failure = told.feedback if told else None
        bench = session.bench(self.files)
        if self.typed:
            return replay_of(step, bench, *typed_cases(step, self.typed)[-1], None)
        return replay_of(step, bench, *failing_case(step, bench, failure), failure)
