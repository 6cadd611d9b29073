"""What grading finds, as plain frozen data. Every report is made from this alone."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, NamedTuple, TypeVar, get_args

FORMAT = 1
FROM_THE_DOWNLOAD = "download"  # In place of a step, for a flag on how work was handed in.

Value = TypeVar("Value")
Status = Literal["graded", "unreadable", "grader-error"]
Outcome = Literal[
    "passed", "wrong", "error", "timeout", "memory", "crashed", "not-attempted", "not-run"
]

_TEXTS = "name", "kind", "outcome", "summary", "message"


def points(value: float) -> float:
    """Points to two decimals, and whole numbers without any."""
    rounded = round(value, 2)
    return int(rounded) if rounded == int(rounded) else rounded


def _sure(value: Value, *kinds: type) -> Value:
    """A stored value, unless it is of another type."""
    if type(value) not in kinds or value != value:
        raise ValueError(f"{value!r} is no {kinds[0].__name__}")
    return value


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
    awarded: float | None = None  # Its points, if they do not follow from its outcome alone.
    slips: tuple[str, ...] = ()  # Their ids, if it fails only through slips.
    withheld_for: str = ""  # In stored marks only: the check whose failure took this one's points.
    calls: tuple[Cost, ...] = field(default=(), compare=False)  # Never stored.
    written_at: str = field(default="", compare=False)  # A plain test's file and line. Nor is this.

    @property
    def passed(self) -> bool:
        return self.feedback.outcome == "passed"

    @property
    def score(self) -> float:
        if self.awarded is not None:
            return self.awarded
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
            "slips": list(self.slips),
            "withheld_for": self.withheld_for,
            "place": self.feedback.place and list(self.feedback.place),
            "cost": self.cost,
            "limit": self.limit,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "CheckResult":
        name, kind, outcome, summary, message = (_sure(data[key], str) for key in _TEXTS)
        score, most = (_sure(data[key], float, int) for key in ("score", "max_score"))
        slips, usual = _texts(data.get("slips", [])), most if outcome == "passed" else 0
        if outcome not in get_args(Outcome) or not 0 <= score <= most:
            raise ValueError(f"{outcome!r} cannot be the outcome of a check that scores {score}")
        place = data.get("place") and (_sure(data["place"][0], str), _sure(data["place"][1], int))
        mistake = _sure(data["mistake"], str, type(None))
        feedback = Feedback(outcome, summary, message, mistake, place=place or None)
        cost, limit = (_sure(data.get(key, 0), int) for key in ("cost", "limit"))
        hidden, other = _sure(data["hidden"], bool), _sure(data.get("withheld_for", ""), str)
        awarded = None if score == usual else score
        return cls(name, kind, hidden, most, feedback, cost, limit, awarded, slips, other)


@dataclass(frozen=True)
class StepResult:
    step: str
    checks: tuple[CheckResult, ...]
    # What the points are for, if they do not follow from the checks' outcomes. Each row is earned
    # or lost whole, and the rows' points are spread over the checks.
    rubric: tuple[CheckResult, ...] = ()
    doubt: str = field(default="", compare=False)  # It is stored as a flag.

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
            "rubric": [row.to_json() for row in self.rubric],
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "StepResult":
        checks, rubric = data["checks"], data.get("rubric", [])
        read = CheckResult.from_json
        result = cls(_sure(data["step"], str), tuple(map(read, checks)), tuple(map(read, rubric)))
        if not rubric and any(check.awarded and not check.slips for check in result.checks):
            raise ValueError("a check has part of its points, with no slip and no rubric")
        return result


@dataclass(frozen=True)
class Student:
    """What the name of a download tells about who handed it in."""

    name: str = ""
    lms: str | None = None
    lms_id: str | None = None
    late: bool = False
    submitted: str | None = None  # When, if the platform says.
    days_late: float | None = None  # Before any extension, if that is known.
    entries: tuple[str, ...] = ()  # Their names in the download.
    former_ids: tuple[str, ...] = ()  # From before a change of name.
    due: str | None = None  # Their deadline on the platform, if it says.
    is_extended: bool = False  # That deadline is their own, so it counts beside the `due` setting.

    def entry_in(self, table: Mapping[str, Value], id: str) -> Value | None:
        """What the table has under the student's id, or else under a former one."""
        return next((table[one] for one in (id, *self.former_ids) if one in table), None)


class Flag(NamedTuple):
    """Something that an instructor should look at."""

    cause: str
    step: str = ""  # The one whose points are at stake. Without it, all that were lost are.
    # Of adjustments.csv: the one that would settle it. "review" if the decisions raised it.
    column: str = "mark"
    value: str = ""  # For that column: a choice that is worth grading.


class Adjustment(NamedTuple):
    """A student's rows of adjustments.csv."""

    mark: float | None = None
    add: float = 0
    extension: float | str = 0  # Days, or "all".
    use: str = ""
    comment: str = ""
    days_late: float | None = None  # In place of what the platform says, or does not.

    def cells(self) -> dict[str, Any]:
        """As a row has them, with an empty cell where nothing is decided."""
        empty = Adjustment()._asdict()
        return {name: "" if cell == empty[name] else cell for name, cell in self._asdict().items()}


class Option(NamedTuple):
    """One way in which an instructor could settle a doubt, and the mark that it was graded to."""

    about: str  # The choice in words, such as "first.py, handed in on time".
    row: Adjustment  # What to put in adjustments.csv, beside the student's id.
    score: float
    code: Mapping[str, str] = {}  # The text that it grades, by file or cell.


class Unaided(NamedTuple):
    """What would have been graded, had the instructor chosen no file."""

    earned: float
    late: bool
    submitted: str | None


class Choice(NamedTuple):
    """Other work of the student's that could count, and what the checks gave it."""

    use: str  # How adjustments.csv names it.
    about: str
    earned: float
    late: bool
    submitted: str | None
    code: Mapping[str, str] = {}


class Basis(NamedTuple):
    """A student's rows of adjustments.csv, and the results that they were decided on."""

    row: Adjustment
    handin: str
    earned: float
    max_score: float


class Mend(NamedTuple):
    """Digests of the files that an instructor mended, and of the hand-in at that time."""

    files: str
    handin: str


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
    flags: tuple[Flag, ...] = ()
    engine: str = ""  # A digest of the build that ran it.
    adjustment: Adjustment = Adjustment()
    automatic_penalty: float = 0  # With no extension.
    without_use: Unaided | None = None
    basis: Basis | None = None
    mend: Mend | None = None
    reviewed: bool = False  # The instructor has confirmed it, and nothing has changed since.
    unused: tuple[str, ...] = ()  # What was handed in and played no part, if marks were lost.
    handin: str = ""  # A digest of the files.
    used: tuple[str, ...] = ()  # The files that hold the answers.
    code: Mapping[str, str] = field(default_factory=dict)  # Their text, by file or cell.
    shapes: Mapping[str, str] = field(default_factory=dict)  # By step. See `likeness.py`.
    choices: tuple[Choice, ...] = ()
    options: tuple[Option, ...] = ()  # Made from those and the decisions, if there is a doubt.

    @property
    def earned(self) -> float:
        return total(step.score for step in self.steps)

    @property
    def automatic_score(self) -> float | None:
        earned = (self.without_use or self).earned
        return None if self.status == "grader-error" else points(earned - self.automatic_penalty)

    @property
    def score(self) -> float | None:
        """The mark. A fault of the grader leaves none, where a zero would blame the student."""
        mark, add = self.adjustment.mark, self.adjustment.add
        if self.status == "grader-error" and mark is None:
            return None
        return points(max(0, (self.earned - self.penalty if mark is None else mark) + add))

    @property
    def lateness(self) -> Student:
        """The student, as late as the instructor has stated, or else as the platform says."""
        days = self.adjustment.days_late
        return (
            self.student if days is None else replace(self.student, late=days > 0, days_late=days)
        )

    @property
    def graded_code(self) -> dict[str, str]:
        """The part of `code` that is in the files that hold the answers."""
        return {n: text for n, text in self.code.items() if n.split(", cell ")[0] in self.used}

    @property
    def mistakes(self) -> list[str]:
        return list(dict.fromkeys(mistake for step in self.steps for mistake in step.mistakes))

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "status": self.status,
            "score": self.score,
            "automatic_score": self.automatic_score,
            "max_score": self.max_score,
            "notes": list(self.notes),
            **asdict(self.student),
            "penalty": self.penalty,
            "doubts": [flag.cause for flag in self.flags],
            "flags": [flag._asdict() for flag in self.flags],
            "adjustment": self.adjustment._asdict(),
            **{name: getattr(self, name) for name in _PLAIN_FIELDS},
            "choices": [choice._replace(code={}) for choice in self.choices],
            **({"options": list(map(self._flat, self.options))} if self.options else {}),
            "code": list(self.code),
            "engine": self.engine,
            "protections": list(self.protections),
            "steps": [step.to_json() for step in self.steps],
        }

    def _flat(self, option: Option) -> dict[str, Any]:
        return {"id": self.id, **option.row.cells(), "score": option.score, "about": option.about}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "SubmissionResult":
        """The code's text is kept apart, so here it is empty. Options are always made anew."""
        if data["status"] not in get_args(Status):
            raise ValueError(f"{data['status']!r} is no status")
        student = Student(
            _sure(data["name"], str),
            data["lms"],
            data["lms_id"],
            _sure(data["late"], bool),
            _sure(data.get("submitted"), str, type(None)),
            _sure(data.get("days_late"), float, int, type(None)),
            _texts(data.get("entries", [])),
            _texts(data.get("former_ids", [])),
            _sure(data.get("due"), str, type(None)),
            _sure(data.get("is_extended", False), bool),
        )
        flags = data.get("flags", [{"cause": doubt} for doubt in data["doubts"]])
        return cls(
            id=_sure(data["id"], str),
            status=data["status"],
            max_score=_sure(data["max_score"], float, int),
            steps=tuple(map(StepResult.from_json, data["steps"])),
            notes=_texts(data["notes"]),
            protections=_texts(data["protections"]),
            student=student,
            penalty=_sure(data["penalty"], float, int),
            flags=tuple(Flag(**flag) for flag in flags),
            engine=_sure(data.get("engine", ""), str),
            adjustment=Adjustment(**data.get("adjustment", {})),
            automatic_penalty=_sure(data.get("automatic_penalty", data["penalty"]), float, int),
            without_use=Unaided(*data["without_use"]) if data.get("without_use") else None,
            basis=_basis(data),
            mend=Mend(*data["mend"]) if data.get("mend") else None,
            reviewed=_sure(data.get("reviewed", False), bool),
            choices=tuple(Choice(*choice) for choice in data.get("choices", [])),
            unused=_texts(data.get("unused", [])),
            handin=_sure(data.get("handin", ""), str),
            used=_texts(data.get("used", [])),
            code=dict.fromkeys(_texts(data.get("code", [])), ""),
            shapes=dict(data.get("shapes", {})),
        )


_PLAIN_FIELDS = ["automatic_penalty", "without_use", "basis", "mend", "reviewed"]
_PLAIN_FIELDS += ["unused", "handin", "used", "shapes"]


def _basis(data: Mapping[str, Any]) -> Basis | None:
    if (earned := data.get("earned_when_marked")) is not None:  # As an earlier release kept it.
        return Basis(Adjustment(**data["adjustment"]), data["handin"], earned, data["max_score"])
    stored = data.get("basis")
    return Basis(Adjustment(*stored[0]), *stored[1:]) if stored else None


def _texts(values: list[str]) -> tuple[str, ...]:
    return tuple(_sure(value, str) for value in _sure(values, list))
