"""What grading finds, as plain frozen data. Every report is made from this alone."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, TypeVar

from grader.storage import checksum
from grader.text import paragraphs, printable

FROM_THE_DOWNLOAD = "download"  # In place of a step, for a flag on how work was handed in.

Value = TypeVar("Value")
Points = int | float  # Whole numbers stay whole, so that no report says 14.0.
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
    is_optional: bool = False  # Quicker code is spared the call, so no total counts it.


@dataclass(frozen=True)
class Feedback:
    """How a check went. It becomes prose only as its `message`."""

    outcome: Outcome
    summary: str = ""  # One line.
    happened: str = ""  # The call and what came of it, or why no call was made.
    seen: str = ""  # What the runs showed: lines, values and prints.
    advice: str = ""
    mistake: str | None = None
    place: tuple[str, int] | None = None  # The file and the line that it points to.
    function: str = ""  # The one that failed.
    cause: str = ""  # Failures that share it are told once. By default, those that read alike.

    # The rest is never stored.
    example: tuple[str, tuple[Any, ...]] | None = field(default=None, compare=False)  # The call.
    call: str = field(default="", compare=False)  # As it is spelt in `happened`.
    answer: str = field(default="", compare=False)  # The wrong one, as it is spelt.
    is_engine_limit: bool = field(default=False, compare=False)
    # Where it can be seen, unless a line is known to be at fault.
    shows_at: tuple[str, int] | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        if not self.cause and self.outcome != "passed":
            # One error stops many different calls.
            same = (self.summary, *(self.place or ())) if self.outcome == "error" else self.message
            object.__setattr__(self, "cause", checksum(ascii(same).encode()))

    @classmethod
    def of(cls, outcome: Outcome, text: str, **details: Any) -> "Feedback":
        """Make it from plain text, whose first line is the summary."""
        text = printable(text)
        return cls(outcome, text.partition("\n")[0], text, **details)

    @property
    def message(self) -> str:
        return paragraphs(self.happened, self.seen, self.advice)


@dataclass(frozen=True)
class CheckResult:
    name: str
    kind: str
    hidden: bool
    max_score: Points
    feedback: Feedback
    cost: int = 0  # Of the call that came nearest its limit.
    limit: int = 0
    awarded: Points | None = None  # Its points, if they do not follow from its outcome alone.
    slips: tuple[str, ...] = ()  # Their ids, if it fails only through slips.
    withheld_for: str = ""  # In stored marks only: the check whose failure took this one's points.
    calls: tuple[Cost, ...] = field(default=(), compare=False)  # Never stored.
    written_at: str = field(default="", compare=False)  # A plain test's file and line. Nor is this.
    is_learners_own: bool = field(default=False, compare=False)  # Nor is this.

    @property
    def passed(self) -> bool:
        return self.feedback.outcome == "passed"

    @property
    def score(self) -> float:
        if self.awarded is not None:
            return self.awarded
        return self.max_score if self.passed else 0


@dataclass(frozen=True)
class StepResult:
    step: str
    checks: tuple[CheckResult, ...]
    # What the points are for, if they do not follow from the checks' outcomes. Each row is earned
    # or lost whole, and the rows' points are spread over the checks.
    rubric: tuple[CheckResult, ...] = ()
    doubt: str = field(default="", compare=False)  # It is stored as a flag.
    waiting: tuple[str, ...] = ()  # In a learner's check: the checks of speed that have not run.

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
        return not (self.failures or self.waiting)

    @property
    def awaits_speed(self) -> bool:
        """Whether every answer is right, and speed is still to be checked."""
        return bool(self.waiting) and not self.failures

    @property
    def to_fix_first(self) -> CheckResult:
        return self.failures[0]

    @property
    def attempted(self) -> bool:
        return any(check.feedback.outcome != "not-attempted" for check in self.checks)

    @property
    def calls(self) -> list[Cost]:
        """What each call cost, of those that all right code makes in the course's checks."""
        own = (check for check in self.checks if not check.is_learners_own)
        return [call for check in own for call in check.calls if not call.is_optional]

    @property
    def mistakes(self) -> list[str]:
        named = (check.feedback.mistake for check in self.checks)
        return list(dict.fromkeys(mistake for mistake in named if mistake))


@dataclass(frozen=True)
class Student:
    """What the name of a download tells about who handed it in."""

    name: str = ""
    lms: str | None = None
    lms_id: str | None = None
    late: bool = False
    submitted: str | None = None  # When, if the platform says.
    days_late: Points | None = None  # Before any extension, if that is known.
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

    mark: Points | None = None
    add: Points = 0
    extension: Points | str = 0  # Days, or "all".
    use: str = ""
    comment: str = ""
    days_late: Points | None = None  # In place of what the platform says, or does not.

    def cells(self) -> dict[str, Any]:
        """As a row has them, with an empty cell where nothing is decided."""
        empty = Adjustment()._asdict()
        return {name: "" if cell == empty[name] else cell for name, cell in self._asdict().items()}


class Option(NamedTuple):
    """One way in which an instructor could settle a doubt, and the mark that it was graded to."""

    about: str  # The choice in words, such as "first.py, handed in on time".
    row: Adjustment  # What to put in adjustments.csv, beside the student's id.
    score: Points
    code: Mapping[str, str] = {}  # The text that it grades, by file or cell.


class AutomaticMark(NamedTuple):
    """What would have been graded, had the instructor chosen no file."""

    earned: Points
    late: bool
    submitted: str | None


class Choice(NamedTuple):
    """Other work of the student's that could count, and what the checks gave it."""

    use: str  # How adjustments.csv names it.
    about: str
    earned: Points
    late: bool
    submitted: str | None
    code: Mapping[str, str] = {}


class Basis(NamedTuple):
    """A student's rows of adjustments.csv, and the results that they were decided on."""

    row: Adjustment
    handin: str
    earned: Points
    max_score: Points


class MendDigests(NamedTuple):
    """Digests of the files that an instructor mended, and of the hand-in at that time."""

    files: str
    handin: str


@dataclass(frozen=True)
class SubmissionResult:
    id: str
    status: Status
    max_score: Points
    steps: tuple[StepResult, ...] = ()
    notes: tuple[str, ...] = ()
    protections: tuple[str, ...] = ()
    student: Student = Student()
    penalty: Points = 0  # Points taken off for lateness.
    flags: tuple[Flag, ...] = ()
    engine: str = ""  # A digest of the build that ran it.
    adjustment: Adjustment = Adjustment()
    automatic_penalty: Points = 0  # With no extension.
    without_use: AutomaticMark | None = None
    basis: Basis | None = None
    mend: MendDigests | None = None
    reviewed: bool = False  # The instructor has confirmed it, and nothing has changed since.
    unused: tuple[str, ...] = ()  # What was handed in and played no part, if marks were lost.
    handin: str = ""  # A digest of the files.
    used: tuple[str, ...] = ()  # The files that hold the answers.
    code: Mapping[str, str] = field(default_factory=dict)  # Their text, by file or cell.
    shapes: Mapping[str, str] = field(default_factory=dict)  # By step. See `answers.shapes_of`.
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
