"""A file of code, parsed. A `.py` file is one cell; a notebook is many."""

import ast
import re
import warnings
from dataclasses import dataclass
from pathlib import PurePosixPath

PYTHON_2 = (
    "This looks like Python 2. The course uses Python 3, where print is a function, xrange is "
    "range, and dictionaries have items() and `in` instead of iteritems() and has_key()."
)
_PYTHON_2_SYNTAX = re.compile(r"^\s*(print\s+[^\s(=]|except\s+\w+\s*,\s*\w+\s*:)|<>")


@dataclass(frozen=True)
class Cell:
    label: str
    text: str
    statements: tuple[ast.stmt, ...] = ()
    error: str | None = None

    def line(self, number: int) -> str:
        lines = self.text.split("\n")
        return lines[number - 1].strip() if 1 <= number <= len(lines) else ""


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    cells: tuple[Cell, ...]
    written: tuple["Source", ...] = ()  # The files that a notebook writes, and can then import.

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    @property
    def statements(self) -> list[ast.stmt]:
        return [statement for cell in self.cells for statement in cell.statements]


def parse_cell(label: str, text: str) -> Cell:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return Cell(label, text, tuple(ast.parse(text, label).body))
    except SyntaxError as error:
        return Cell(label, text, error=_describe(Cell(label, text), error))
    except (ValueError, RecursionError, MemoryError) as error:
        return Cell(
            label, text, error=f"Python cannot read {label}: {error or 'too deeply nested'}"
        )


def _describe(cell: Cell, error: SyntaxError) -> str:
    number = error.lineno or 1
    line = cell.line(number)
    message = f"{type(error).__name__} in {cell.label}, line {number}: {error.msg}"
    advice = PYTHON_2 if _PYTHON_2_SYNTAX.search(line) else "Look at this line and the one above."
    return f"{message}\n\n  {line[:200]}\n\n{advice}"
