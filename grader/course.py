"""The course, as course.toml describes it. The grader knows the steps only through this."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from grader.errors import BadInput
from grader.storage import read_toml

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the course inside the package. In a clone it lies beside it.
ROOT = PACKAGE / "course_data" if (PACKAGE / "course_data").is_dir() else PACKAGE.parent
STUBS = ROOT / "exercises"
SOLUTIONS = ROOT / "solutions"
LESSONS = ROOT / "notebooks"
PUBLIC_CHECKS = ROOT / "tests" / "public"
HIDDEN_CHECKS = ROOT / "tests" / "hidden"
LIMITS = ROOT / "limits.toml"


class Function(NamedTuple):
    name: str
    arguments: int
    aliases: tuple[str, ...] = ()
    leetcode: str | None = None

    @property
    def names(self) -> set[str]:
        return {self.name, *self.aliases, self.leetcode or self.name}


class Step(NamedTuple):
    number: int
    id: str
    title: str
    file: str
    core: bool
    functions: tuple[Function, ...]
    points: Mapping[str, float]
    hints: tuple[str, ...]

    @property
    def module(self) -> str:
        return self.file.removesuffix(".py")

    @property
    def heading(self) -> str:
        return f"Step {self.number} · {self.title}"

    def solutions(self) -> list[Path]:
        """The reference solution, then its variants. A learners' pack has none."""
        return sorted(SOLUTIONS.glob(f"{self.module}*.py"))


@cache
def _table() -> dict[str, Any]:
    return read_toml(ROOT / "course.toml")


@cache
def steps() -> tuple[Step, ...]:
    return tuple(
        Step(
            number=number,
            id=entry["id"],
            title=entry["title"],
            file=entry["file"],
            core=entry.get("core", False),
            functions=tuple(
                Function(f["name"], f["arguments"], tuple(f.get("aliases", ())), f.get("leetcode"))
                for f in entry["functions"]
            ),
            points=entry.get("points", _table()["points"]),
            hints=tuple(entry["hints"]),
        )
        for number, entry in enumerate(_table()["step"], start=1)
    )


def limits() -> dict[str, Any]:
    return read_toml(LIMITS).get("limits", {}) if LIMITS.exists() else {}


def hint_for(mistake: str | None) -> str | None:
    hint: str | None = _table()["mistake-hints"].get(mistake)
    return hint


def find_step(name: str | int) -> Step:
    """The step with this number, id or file name."""
    wanted = Path(str(name).strip()).name.lower().lstrip("0")
    for step in steps():
        if wanted in (str(step.number), step.id, step.module, step.file):
            return step
    known = ", ".join(f"{step.number} ({step.id})" for step in steps())
    raise BadInput(f"There is no step {name!r}. The steps are {known}.")


def select_steps(names: Iterable[str | int]) -> tuple[Step, ...]:
    """The named steps in course order. `all` and `core` name several."""
    chosen: set[str] = set()
    for name in names:
        group = str(name).strip().lower()
        if group in ("all", "core"):
            chosen.update(step.id for step in steps() if step.core or group == "all")
        else:
            chosen.add(find_step(name).id)
    if not chosen:
        raise BadInput("Name at least one step, or `all`.")
    return tuple(step for step in steps() if step.id in chosen)
