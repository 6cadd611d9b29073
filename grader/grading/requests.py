"""What a worker can be asked. Each request is a picklable value that knows how to be served."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, TypeVar

from grader.results import SubmissionResult

if TYPE_CHECKING:  # Only a worker pays for importing pytest.
    from grader.grading.session import Session

Answer = TypeVar("Answer", covariant=True)


class Request(Protocol[Answer]):
    def serve(self, session: "Session") -> Answer: ...


class GetReady:
    """A file of checks that cannot be loaded shows here."""

    def serve(self, session: "Session") -> None:
        session.get_ready()


@dataclass(frozen=True)
class FilesUsed:
    """The files that hold a step's answers, and those that they import."""

    files: Mapping[str, bytes]
    step: str

    def serve(self, session: "Session") -> set[str]:
        from grader.submission.imports import sources_used

        submission, step = session.bench(self.files).submission, session.plan.course.find(self.step)
        return {source.name for source in sources_used(submission, [step])}


@dataclass(frozen=True)
class AnswersElsewhere:
    """For each of a step's functions that is not answered in the step's own file, where it is."""

    files: Mapping[str, bytes]
    step: str

    def serve(self, session: "Session") -> dict[str, str]:
        answers, step = (
            session.bench(self.files).submission.answers,
            session.plan.course.find(self.step),
        )
        found = {f.name: answers[f.name].source.name for f in step.functions if f.name in answers}
        return {name: file for name, file in found.items() if file != f"exercises/{step.file}"}


@dataclass(frozen=True)
class Grade:
    id: str
    files: Mapping[str, bytes]
    steps: Sequence[str] = ()

    def serve(self, session: "Session") -> SubmissionResult:
        return session.grade(self.id, self.files, self.steps)
