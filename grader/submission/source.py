"""A file of code, in outline. A `.py` file is one cell; a notebook is many."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from math import inf
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from grader.engine.reading import read
from grader.submission.syntax_errors import advice_on


@dataclass(frozen=True, eq=False)
class Definition:
    """A name that is, or may be, given to a function."""

    name: str
    is_method: bool = False  # Of LeetCode's class.
    is_stub: bool = False
    fewest: int = 0  # Arguments.
    most: float = inf
    imported_as: str = ""  # Its own name, in `from a import b as name`.
    is_class: bool = False
    unwritten: int = 0  # Of a class's methods.

    def takes(self, arguments: int) -> bool:
        return self.fewest <= arguments <= self.most


@dataclass(frozen=True)
class Statement:
    line: int
    heading: str  # The name of a function or a class.
    is_stub: bool
    only_defines: bool
    definitions: tuple[Definition, ...]
    imports: tuple[str, ...] = ()  # If it is an `import` line.


class Structure(NamedTuple):
    """As `engine/guest/structure.py` finds it. Numbers are lines."""

    targets: dict[int, list[tuple[tuple[str, ...], bool]]]  # Names, and whether a `for` sets them.
    loops: list[list[int]]
    hasty_returns: dict[int, int]


@dataclass(frozen=True)
class Cell:
    label: str
    text: str
    statements: tuple[Statement, ...] = ()
    imports: tuple[str, ...] = ()
    error: str | None = None
    error_line: int = 0

    def line(self, number: int) -> str:
        return self._lines[number - 1] if 1 <= number <= len(self._lines) else ""

    @cached_property
    def _lines(self) -> list[str]:
        return [line.strip() for line in self.text.split("\n")]

    @cached_property
    def compiled(self) -> Any:
        """Kept, since it takes an instance of the engine, and every function's program needs it."""
        return read("compile", self.label, self.text)

    @cached_property
    def study(self) -> dict[str, Any]:
        return read("study", "", self.text) or {"code": self.text, "notes": []}

    @cached_property
    def structure(self) -> Structure:
        hasty = dict(self.study.get("hasty_returns", ()))
        structure = Structure({}, self.study.get("loops", []), hasty)
        for line, names, in_a_for in self.study.get("targets", ()):
            structure.targets.setdefault(line, []).append((tuple(names), in_a_for))
        return structure


class Tier(IntEnum):
    """How surely a file is meant as code. A file counts only for what no surer one answers."""

    CODE = 0
    MISSAVED = 1  # Such as hw.ipynb.json, a .py file with Markdown's fences, or online text.
    DOCUMENT = 2
    README = 3


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    cells: tuple[Cell, ...]
    written: tuple["Source", ...] = ()  # The files that a notebook writes, and can then import.
    skipped: tuple[Cell, ...] = ()  # A notebook's cells that are not run as its Python.
    tier: Tier = Tier.CODE

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    @property
    def statements(self) -> list[Statement]:
        return [statement for cell in self.cells for statement in cell.statements]

    @property
    def code(self) -> str:
        """In one standard layout, without comments."""
        return "\n".join(study["code"] for study in self._studies())

    @property
    def style_notes(self) -> list[str]:
        return [note for study in self._studies() for note in study["notes"]]

    def _studies(self) -> list[dict[str, Any]]:
        return [cell.study for cell in self.cells if cell.statements]


def parse_cell(label: str, text: str) -> Cell:
    outline = read("outline", "", text) or {"error": None}
    if "error" in outline:
        error = outline["error"]
        line = error[1] if error else 0
        return Cell(label, text, error=_describe(Cell(label, text), error), error_line=line)
    return Cell(label, text, tuple(map(_statement, outline["statements"])), outline["imports"])


def _statement(fields: dict[str, Any]) -> Statement:
    definitions: Any = tuple(Definition(**definition) for definition in fields["definitions"])
    imports: Any = tuple(fields["imports"])
    return Statement(**fields | {"definitions": definitions, "imports": imports})


def _describe(cell: Cell, error: tuple[str, int, str] | None) -> str:
    if not error:
        return f"Python cannot read {cell.label}: it is too large or too deeply nested."
    kind, number, message = error
    line = cell.line(number)
    advice = advice_on(message, line, cell.text)
    return f"{kind} in {cell.label}, line {number}: {message}\n\n  {line[:200]}\n\n{advice}"
