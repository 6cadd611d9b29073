"""The instructor's optional settings file."""

import contextlib
import difflib
import json
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from datetime import date, datetime, time
from functools import partial
from pathlib import Path
from typing import Any

from grader.course import Course
from grader.errors import BadInput
from grader.grading.plan import Plan
from grader.results import points
from grader.storage import read_toml
from grader.submission.files import is_clutter

FORMAT = 1
_NUMBERS = "time_multiplier", "late_penalty", "late_penalty_per_day"
MAX_EXTRA_BYTES = 50 * 2**20


@dataclass(frozen=True)
class Settings:
    course: Course
    steps: tuple[str, ...] = ()  # The core, if none is named.
    seed: str | None = None
    weights: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    time_multiplier: float = 1
    late_penalty: float = 0
    extra_checks: Mapping[str, bytes] = field(default_factory=dict)
    due: datetime | None = None
    late_penalty_per_day: float = 0
    checks_folder: Path | None = None  # Where the extra checks were read from.

    @property
    def penalises(self) -> bool:
        return bool(self.late_penalty or self.late_penalty_per_day)

    def plan(self, seed: str) -> Plan:
        if self.course.is_pack:
            raise BadInput("This is a learners' pack. Grading needs the whole kit.")
        steps = self.steps or step_ids(self.course, "core")
        return Plan(self.course, steps, seed, self.time_multiplier, self.weights, self.extra_checks)

    def values(self) -> dict[str, Any]:
        """As TOML would spell them, but for the seed and the extra checks."""
        values: dict[str, Any] = {"steps": self.plan("").steps}
        values |= {key: float(getattr(self, key)) for key in _NUMBERS}
        for step, kinds in self.weights.items():
            values |= {f"weights.{step}.{kind}": worth for kind, worth in kinds.items()}
        spelled = {key: json.dumps(value) for key, value in values.items()}
        return spelled | ({"due": self.due.isoformat()} if self.due else {})

    def files(self, seed: str = "") -> dict[str, bytes]:
        """A settings file, and the extra checks beside it, that `read_settings` reads back."""
        values = {"format": FORMAT, **self.values()}
        values |= {"seed": json.dumps(seed, ensure_ascii=False)} if seed else {}
        values |= {"extra_checks": '"extra_checks"'} if self.extra_checks else {}
        text = "".join(f"{key} = {value}\n" for key, value in values.items())
        checks = {f"extra_checks/{name}": data for name, data in self.extra_checks.items()}
        return {"settings.toml": text.encode(), **checks}


def read_settings(path: Path, course: Course) -> Settings:
    readers: dict[str, Callable[[Any], Any]] = {
        "format": _format,
        "steps": partial(step_ids, course),
        "seed": seed_text,
        "weights": partial(_weights, course),
        "time_multiplier": lambda value: _number(value, 0.1, 100),
        "late_penalty": _penalty,
        "late_penalty_per_day": _penalty,
        "due": _due,
        "extra_checks": lambda value: read_checks(path.parent / str(value)),
    }
    values = {}
    for key, value in read_toml(path).items():
        name = key.lower().replace("-", "_")
        if name not in readers:
            close = difflib.get_close_matches(name, readers, n=1)
            advice = f"Did you mean {close[0]}?" if close else f"The keys are {', '.join(readers)}."
            raise BadInput(f"{path}: there is no setting {key!r}. {advice}")
        try:
            values[name] = readers[name](value)
            if name == "extra_checks":
                values["checks_folder"] = (path.parent / str(value)).resolve()
        except BadInput as problem:
            raise BadInput(f"{path}, {key}: {problem}") from None
    values.pop("format", None)
    return Settings(course, **values)


def step_ids(course: Course, value: object) -> tuple[str, ...]:
    names = value if isinstance(value, list) else str(value).replace(",", " ").split()
    return tuple(step.id for step in course.select(names))


def seed_text(value: object) -> str:
    if type(value) not in (str, int) or not str(value).strip():
        raise BadInput("A seed must be some text.")
    return " ".join(str(value).split())


def _format(value: object) -> None:
    if value != FORMAT:
        raise BadInput(f"This release reads format {FORMAT}.")


def _number(value: Any, low: float, high: float) -> float:
    if type(value) not in (int, float) or math.isnan(value) or not low <= value <= high:
        raise BadInput(f"{value!r} must be a number from {low:g} to {high:g}.")
    return float(value)


def _penalty(value: object) -> float:
    try:
        is_percent = isinstance(value, str) and value.endswith("%")
        return _number(float(str(value)[:-1]) / 100 if is_percent else value, 0, 1)
    except (BadInput, ValueError):
        raise BadInput(f'{value!r} must be a share of the mark, such as 0.1 or "10%".') from None


def _due(value: Any) -> datetime:
    """A date alone means the end of that day."""
    with contextlib.suppress(ValueError):
        if isinstance(value, str):
            value = (date if len(value) == 10 else datetime).fromisoformat(value)
    if not isinstance(value, date):
        raise BadInput(f"{value!r} must be a date and time, such as 2027-03-04T23:59:00.")
    return value if isinstance(value, datetime) else datetime.combine(value, time(23, 59, 59))


def _weights(course: Course, table: object) -> dict[str, dict[str, float]]:
    if not isinstance(table, dict):
        raise BadInput("This must be a table, with lines such as `word-ladder = 40`.")
    weights = {}
    for name, worth in table.items():
        if name in {setting.name for setting in fields(Settings)}:
            raise BadInput(f"{name} is a setting of its own. Move it above the [weights] line.")
        step = course.find(name)
        if not isinstance(worth, dict):
            scale = _number(worth, 0, 10_000) / sum(step.points.values())
            speed = points(step.points["speed"] * scale)
            worth = {"correctness": worth - speed, "speed": speed}
        if wrong := worth.keys() - step.points.keys():
            raise BadInput(f"{min(wrong)!r} is no kind of check. Use correctness and speed.")
        given = {kind: points(_number(value, 0, 10_000)) for kind, value in worth.items()}
        weights[step.id] = {**step.points, **given}
    return weights


def read_checks(folder: Path) -> dict[str, bytes]:
    if not any(folder.rglob("test_*.py")):
        raise BadInput(f"{folder} must be a folder that holds test_*.py files.")
    paths = {p.relative_to(folder).as_posix(): p for p in sorted(folder.rglob("*")) if p.is_file()}
    paths = {name: path for name, path in paths.items() if not is_clutter(name)}
    if sum(path.stat().st_size for path in paths.values()) > MAX_EXTRA_BYTES:
        raise BadInput(f"{folder} is larger than the limit of 50 MB.")
    return {name: path.read_bytes() for name, path in paths.items()}
