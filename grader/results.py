"""What grading finds, as plain frozen data. Every report is made from this alone."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

FORMAT = 1

Status = Literal["graded", "unreadable", "grader-error"]
Outcome = Literal[
    "passed", "wrong", "error", "timeout", "memory", "crashed", "not-attempted", "not-run"
]


def points(value: float) -> float:
    """Points to two decimals, and whole numbers without any."""
    rounded = round(value, 2)
    return int(rounded) if rounded == int(rounded) else rounded


def total(values: Iterable[float]) -> float:
    return points(sum(values))


@dataclass(frozen=True)
class Effort:
    """What a check's calls cost. It varies from run to run, so it is never stored."""

    seconds: float = 0
    expansions: int = 0
    share_of_limit: float = 0


@dataclass(frozen=True)
class Feedback:
    outcome: Outcome
    summary: str = ""
    message: str = ""
    mistake: str | None = None
    on_topic: bool = field(default=True, compare=False)  # Not on a case that every check has.
    # The function and arguments that the message shows, ready to be run again.
    example: tuple[str, tuple[Any, ...]] | None = field(default=None, compare=False)


@dataclass(frozen=True)
class CheckResult:
    name: str
    kind: str
    hidden: bool
    max_score: float
    feedback: Feedback
    effort: Effort = field(default=Effort(), compare=False)

    @property
    def passed(self) -> bool:
        return self.feedback.outcome == "passed"

    @property
    def score(self) -> float:
        return self.max_score if self.passed else 0

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "kind": self.kind,
            "hidden": self.hidden,
            "outcome": self.feedback.outcome,
            "score": self.score,
            "max_score": self.max_score,
            "summary": self.feedback.summary,
            "message": self.feedback.message,
            "mistake": self.feedback.mistake,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "CheckResult":
        feedback = Feedback(data["outcome"], data["summary"], data["message"], data["mistake"])
        return cls(data["name"], data["kind"], data["hidden"], data["max_score"], feedback)


@dataclass(frozen=True)
class StepResult:
    step: str
    checks: tuple[CheckResult, ...]

    @property
    def score(self) -> float:
        return total(check.score for check in self.checks)

    @property
    def max_score(self) -> float:
        return total(check.max_score for check in self.checks)

    @property
    def failures(self) -> list[CheckResult]:
        return [check for check in self.checks if not check.passed]

    @property
    def passed(self) -> bool:
        return not self.failures

    @property
    def to_fix_first(self) -> CheckResult:
        """The first failure that is about what its check's name says, if there is one."""
        return min(self.failures, key=lambda check: not check.feedback.on_topic)

    @property
    def attempted(self) -> bool:
        return any(check.feedback.outcome != "not-attempted" for check in self.checks)

    @property
    def mistakes(self) -> list[str]:
        named = (check.feedback.mistake for check in self.checks)
        return list(dict.fromkeys(mistake for mistake in named if mistake))

    def to_json(self) -> dict[str, Any]:
        return {
            "step": self.step,
            "score": self.score,
            "max_score": self.max_score,
            "checks": [check.to_json() for check in self.checks],
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "StepResult":
        return cls(data["step"], tuple(map(CheckResult.from_json, data["checks"])))


@dataclass(frozen=True)
class Student:
    """What the name of a download tells about who handed it in."""

    name: str = ""
    lms: str | None = None
    lms_id: str | None = None
    late: bool = False


@dataclass(frozen=True)
class SubmissionResult:
    id: str
    status: Status
    max_score: float
    steps: tuple[StepResult, ...] = ()
    notes: tuple[str, ...] = ()
    protections: tuple[str, ...] = ()
    student: Student = Student()
    penalty: float = 0  # Points taken off for lateness.
    doubts: tuple[str, ...] = ()  # What was unclear about the files, for the instructor.

    @property
    def score(self) -> float | None:
        """The mark. A fault of the grader leaves none, where a zero would blame the student."""
        if self.status == "grader-error":
            return None
        return points(sum(step.score for step in self.steps) - self.penalty)

    @property
    def mistakes(self) -> list[str]:
        return list(dict.fromkeys(mistake for step in self.steps for mistake in step.mistakes))

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "status": self.status,
            "score": self.score,
            "max_score": self.max_score,
            "notes": list(self.notes),
            **asdict(self.student),
            "penalty": self.penalty,
            "doubts": list(self.doubts),
            "protections": list(self.protections),
            "steps": [step.to_json() for step in self.steps],
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "SubmissionResult":
        return cls(
            id=data["id"],
            status=data["status"],
            max_score=data["max_score"],
            steps=tuple(map(StepResult.from_json, data["steps"])),
            notes=tuple(data["notes"]),
            protections=tuple(data["protections"]),
            student=Student(data["name"], data["lms"], data["lms_id"], data["late"]),
            penalty=data["penalty"],
            doubts=tuple(data["doubts"]),
        )
