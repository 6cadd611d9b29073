"""What grading finds, as plain frozen data. Every report is made from this alone."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, NamedTuple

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


class Cost(NamedTuple):
    """What one call cost, in counted instructions."""

    used: int = 0
    limit: int = 0
    expansions: int = 0
    function: str = ""
    kind: str = ""  # Of case, as in limits.toml.


@dataclass(frozen=True)
class Feedback:
    outcome: Outcome
    summary: str = ""
    message: str = ""
    mistake: str | None = None
    # The function and arguments that the message shows, ready to be run again.
    example: tuple[str, tuple[Any, ...]] | None = field(default=None, compare=False)
    place: tuple[str, int] | None = None  # The file and the line that it points to.


@dataclass(frozen=True)
class CheckResult:
    name: str
    kind: str
    hidden: bool
    max_score: float
    feedback: Feedback
    cost: int = 0  # Of the call that came nearest its limit.
    limit: int = 0
    counts: bool = True  # A public check's points may be withheld although it passes.
    calls: tuple[Cost, ...] = field(default=(), compare=False)  # Never stored.

    @property
    def passed(self) -> bool:
        return self.feedback.outcome == "passed"

    @property
    def score(self) -> float:
        return self.max_score if self.passed and self.counts else 0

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
            "place": self.feedback.place and list(self.feedback.place),
            "cost": self.cost,
            "limit": self.limit,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "CheckResult":
        feedback = Feedback(data["outcome"], data["summary"], data["message"], data["mistake"])
        feedback = replace(feedback, place=tuple(data.get("place") or ()) or None)
        check = cls(data["name"], data["kind"], data["hidden"], data["max_score"], feedback)
        counts = not check.passed or data["score"] == check.max_score
        return replace(check, cost=data.get("cost", 0), limit=data.get("limit", 0), counts=counts)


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
        return self.failures[0]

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
    engine: str = ""  # A digest of the build that ran it.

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
            "engine": self.engine,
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
            engine=data.get("engine", ""),
        )
