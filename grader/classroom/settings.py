"""The instructor's optional settings file."""

import contextlib
import difflib
import json
import math
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from datetime import date, datetime, time
from functools import partial
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from grader import stored
from grader.checking.plan import Plan
from grader.course import Course
from grader.errors import BadInput
from grader.results import points
from grader.storage import read_toml
from grader.submission.files import is_clutter

_NUMBERS = "time_multiplier", "late_penalty", "late_penalty_per_day"
MAX_EXTRA_BYTES = 50 * 2**20
MAX_GRACE = 7 * 24 * 60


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
    partial_credit: bool = True
    mistakes: Mapping[str, float] = field(default_factory=dict)  # Their prices, as shares.
    grace: float = 0  # Minutes.
    timezone: ZoneInfo | None = None

    @property
    def penalises(self) -> bool:
        return bool(self.late_penalty or self.late_penalty_per_day)

    def plan(self, seed: str) -> Plan:
        if self.course.is_pack:
            raise BadInput("This is a learners' pack. Grading needs the whole kit.")
        return Plan(
            self.course,
            self.steps or step_ids(self.course, "core"),
            seed,
            self.time_multiplier,
            self.weights,
            self.extra_checks,
            partial_credit=self.partial_credit,
            prices=self.mistakes,
        )

    def table(self) -> dict[str, Any]:
        """Give them as a settings file has them, but for the seed and the extra checks."""
        table: dict[str, Any] = {"steps": self.plan("").steps}
        table |= {key: float(getattr(self, key)) for key in _NUMBERS}
        table["partial_credit"] = self.partial_credit
        optional: dict[str, Any] = {
            "grace": float(self.grace),
            "timezone": self.timezone and self.timezone.key,
        }
        optional |= {"due": self.due, "mistakes": self.mistakes, "weights": self.weights}
        return table | {key: value for key, value in optional.items() if value}

    def spelled(self) -> dict[str, str]:
        """Give the same as text, to show and to compare."""
        return dict(_spelled(self.table()))

    def files(self, seed: str = "") -> dict[str, bytes]:
        """Give a settings file, and the extra checks beside it, that `read_settings` reads back."""
        table = self.table() | ({"seed": seed} if seed else {})
        table |= {"extra_checks": "extra_checks"} if self.extra_checks else {}
        checks = {f"extra_checks/{name}": data for name, data in self.extra_checks.items()}
        return {"settings.toml": stored.as_toml(table).encode(), **checks}


def read_settings(path: Path, course: Course) -> Settings:
    return Settings(course, **settings_in(path, course))


def settings_in(path: Path, course: Course, only: tuple[str, ...] = ()) -> dict[str, Any]:
    """Read the settings that the file names, or `only` some of them."""
    readers: dict[str, Callable[[Any], Any]] = {
        "format": lambda value: stored.read("It", {"format": value}, dict, "Its format must be 1."),
        "steps": partial(step_ids, course),
        "seed": seed_text,
        "weights": partial(_weights, course),
        "time_multiplier": lambda value: _number(value, 0.1, 100),
        "partial_credit": _switch,
        "mistakes": _prices,
        "late_penalty": _share,
        "late_penalty_per_day": _share,
        "due": _due,
        "grace": _minutes,
        "timezone": time_zone,
        "extra_checks": lambda value: read_checks(path.parent / str(value)),
    }
    values, table = {}, read_toml(path)
    for name, key in _spellings(table, _setting_name, f"{path}: "):
        if only and name not in only:
            continue
        if name not in readers:
            close = difflib.get_close_matches(name, readers, n=1)
            advice = f"Did you mean {close[0]}?" if close else f"The keys are {', '.join(readers)}."
            raise BadInput(f"{path}: there is no setting {key!r}. {advice}")
        try:
            values[name] = readers[name](table[key])
            if name == "extra_checks":
                values["checks_folder"] = (path.parent / str(table[key])).resolve()
        except BadInput as problem:
            raise BadInput(f"{path}, {key}: {problem}") from None
    values.pop("format", None)
    return values


def _spellings(
    table: Mapping[str, Any], meaning: Callable[[str], str], place: str = ""
) -> Iterator[tuple[str, str]]:
    """Gives what each key of a table means, with the key. No two may mean the same."""
    seen: dict[str, str] = {}
    for key in table:
        if (name := meaning(key)) in seen:
            raise BadInput(
                f"{place}{name} is given twice, as {seen[name]!r} and as {key!r}. Keep one."
            )
        seen[name] = key
        yield name, key


def _setting_name(key: str) -> str:
    return re.sub(r"[- ]", "_", key.strip().lower())


def step_ids(course: Course, value: object) -> tuple[str, ...]:
    names = value if isinstance(value, list) else str(value).replace(",", " ").split()
    return tuple(step.id for step in course.select(names))


def seed_text(value: object) -> str:
    if type(value) not in (str, int) or not str(value).strip():
        raise BadInput("A seed must be some text.")
    return " ".join(str(value).split())


def _number(value: Any, low: float, high: float) -> float:
    if type(value) not in (int, float) or math.isnan(value) or not low <= value <= high:
        raise BadInput(f"{value!r} must be a number from {low:g} to {high:g}.")
    return float(value)


def _switch(value: object) -> bool:
    if str(value).lower() not in ("true", "false"):
        raise BadInput(f"{value!r} must be true or false.")
    return str(value).lower() == "true"


def _share(value: object) -> float:
    if type(value) is int and value == 1:
        raise BadInput('1 could mean the whole mark, or little of it. Write "100%" or "1%".')
    try:
        is_percent = isinstance(value, str) and value.endswith("%")
        return _number(float(str(value)[:-1]) / 100 if is_percent else value, 0, 1)
    except (BadInput, ValueError):
        raise BadInput(f'{value!r} must be a share of the mark, such as 0.1 or "10%".') from None


def _minutes(value: object) -> float:
    try:
        return _number(value, 0, MAX_GRACE)
    except BadInput:
        raise BadInput(f"{value!r} must be a number of minutes, from 0 to {MAX_GRACE}.") from None


def time_zone(value: object) -> ZoneInfo:
    # EST and MST ignore daylight saving, which those who write them seldom mean.
    zones = {zone.lower(): zone for zone in available_timezones() - {"EST", "MST", "localtime"}}
    name = str(value).strip().lower().replace(" ", "_")
    if name in zones:
        return ZoneInfo(zones[name])
    close = [zone for zone in sorted(zones) if zone.endswith(f"/{name}")]
    close = close or difflib.get_close_matches(name, zones, n=1, cutoff=0.8)
    example = zones[close[0]] if close else "America/New_York"
    raise BadInput(f'{value!r} must be the name of a time zone, such as "{example}".')


def _due(value: Any) -> datetime:
    """A date alone means the end of that day."""
    with contextlib.suppress(ValueError):
        if isinstance(value, str):
            text = value.strip().replace("Z", "+00:00")  # Python 3.10 does not read a Z.
            value = (date if len(text) <= 10 else datetime).fromisoformat(text)
    if not isinstance(value, date) or not 1970 < value.year < 3000:
        raise BadInput(f"{value!r} must be a date and time, such as 2027-03-04T23:59:00.")
    return value if isinstance(value, datetime) else datetime.combine(value, time(23, 59, 59))


def _table(value: object, name: str, example: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise BadInput(f"This must be a table, with lines such as `{example}`.")
    for key in value:
        if _setting_name(key) in {setting.name for setting in fields(Settings)}:
            raise BadInput(f"{key} is a setting of its own. Move it above the [{name}] line.")
    return value


def _prices(value: object) -> dict[str, float]:
    table = _table(value, "mistakes", 'counts-changes = "10%"')
    ids = _spellings(table, lambda key: _setting_name(key).replace("_", "-"))
    return {id: _share(table[key]) for id, key in ids}


def _weights(course: Course, value: object) -> dict[str, dict[str, float]]:
    table, weights = _table(value, "weights", "word-ladder = 40"), {}
    for id, key in _spellings(table, lambda key: course.find(key).id):
        step, worth = course.find(id), table[key]
        if not isinstance(worth, dict):
            scale = _number(worth, 0, 10_000) / sum(step.points.values())
            speed = points(step.points["speed"] * scale)
            worth = {"correctness": worth - speed, "speed": speed}
        worth = {kind: worth[written] for kind, written in _spellings(worth, _setting_name)}
        if wrong := worth.keys() - step.points.keys():
            raise BadInput(f"{min(wrong)!r} is no kind of check. Use correctness and speed.")
        given = {kind: points(_number(number, 0, 10_000)) for kind, number in worth.items()}
        weights[id] = {**step.points, **given}
    return weights


def read_checks(folder: Path) -> dict[str, bytes]:
    if not any(folder.rglob("test_*.py")):
        raise BadInput(f"{folder} must be a folder that holds test_*.py files.")
    paths = {p.relative_to(folder).as_posix(): p for p in sorted(folder.rglob("*")) if p.is_file()}
    paths = {name: path for name, path in paths.items() if not is_clutter(name)}
    if sum(path.stat().st_size for path in paths.values()) > MAX_EXTRA_BYTES:
        raise BadInput(f"{folder} is larger than the limit of 50 MB.")
    return {name: path.read_bytes() for name, path in paths.items()}


def _spelled(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Give each value as text, under a key such as `weights.levels.speed`."""
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from _spelled(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value.isoformat() if key == "due" else json.dumps(value)
