"""A course as data: its steps, its lessons, its word lists, and a learner's workspace for it.

A course is a folder with a course.toml. The grader knows its steps only through `Course`.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from grader import stored
from grader.errors import BadInput
from grader.storage import read_text, read_toml, text_checksum
from grader.upgrades import is_an_earlier_stub

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the built-in course inside the package. In a clone it lies beside it.
BUILT_IN = PACKAGE / "course_data" if (PACKAGE / "course_data").is_dir() else PACKAGE.parent
PACK_MARKER = "for-learners"  # A file in a course whose solutions and hidden checks were left out.
BRIEF = "assignment.txt"  # In a pack: which steps count, and when they are due.
ASSIGNED = "assigned.toml"  # In a pack: the same steps, which are then all that the course has.
IN_ALL = "all its calls together"  # In limits.toml, beside the kinds of case.


class Function(NamedTuple):
    name: str
    arguments: int
    aliases: tuple[str, ...] = ()
    leetcode: str | None = None
    hints: tuple[str, ...] = ()  # For while it fails, in place of the step's.
    unwritten: int = 0  # If it is a class: how many methods its stub leaves to the learner.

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
    root: Path  # The folder of the course that declares it.
    home: Path | None = None  # That of a course which includes it, and whose own files win.
    files: tuple[str, ...] = ()  # Data and starter modules, by their names in exercises/.
    without: tuple[str, ...] = ()  # Modules that an answer may not import.
    afterwards: str = ""  # What a learner reads once it passes.
    is_lenient: bool = False  # Its plain tests get a list for any tuple, set or generator.

    def path(self, name: str) -> Path:
        return self.home / name if self.home and (self.home / name).exists() else self.root / name

    @property
    def module(self) -> str:
        return self.file.removesuffix(".py")

    @property
    def heading(self) -> str:
        return f"Step {self.number} · {self.title}"

    @property
    def stub(self) -> Path:
        return self.path(f"exercises/{self.file}")

    @property
    def given(self) -> dict[str, Path]:
        """The course's own copy of each of `files`."""
        return {name: self.path(f"exercises/{name}") for name in self.files}

    def parameters(self, function: str) -> list[str]:
        """Name a function's parameters, as its stub does."""
        import ast

        stubs = (
            s for s in ast.parse(self.stub.read_bytes()).body if isinstance(s, ast.FunctionDef)
        )
        return [one.arg for stub in stubs if stub.name == function for one in stub.args.args]

    @property
    def exceptions(self) -> list[str]:
        """The classes of exception that its stub or its starter modules define."""
        paths = [self.stub, *self.given.values()]
        texts = (read_text(path, 1) for path in paths if path.suffix == ".py" and path.exists())
        return re.findall(r"(?m)^class (\w+)\(\w*(?:Error|Exception)\)", "\n".join(texts))

    @property
    def has_a_class(self) -> bool:
        return any(function.unwritten for function in self.functions)

    @property
    def has_hints(self) -> bool:
        return bool(self.hints or any(function.hints for function in self.functions))

    @property
    def lesson(self) -> Path:
        return self.path(f"lessons/{self.module}.md")

    @property
    def rules(self) -> Path:
        return self.path(f"rules/{self.file}")

    @property
    def catalogue(self) -> Path:
        """Its correct and wrong programs. An author may keep them among their tests too."""
        paths = [
            self.path(f"{at}/{self.module}.toml") for at in ("catalogue", "tests/kit/catalogue")
        ]
        found = [path for path in paths if path.exists()] or paths
        return max(found, key=lambda path: bool(self.home and path.is_relative_to(self.home)))

    def is_stub(self, code: bytes) -> bool:
        whole = code.rstrip() + b"\n"
        stubs = {self.stub, self.root / "exercises" / self.file}
        own = [text_checksum(stub.read_bytes().rstrip() + b"\n") for stub in stubs]
        return text_checksum(whole) in own or is_an_earlier_stub(whole)

    def tests(self, folder: str) -> Path:
        return self.path(f"tests/{folder}/test_{self.file}")

    def solutions(self) -> list[Path]:
        """The reference solution, then its variants. A learners' pack has none."""
        folder = self.path(f"solutions/{self.file}").parent
        stubs = {path.name for path in self.root.glob("exercises/*.py")} - {self.file}
        return sorted(path for path in folder.glob(f"{self.module}*.py") if path.name not in stubs)


@dataclass(frozen=True)
class Course:
    root: Path
    steps: tuple[Step, ...]
    mistake_hints: Mapping[str, str]
    afterwards: str = ""  # What to do once every step is solved.

    @property
    def roots(self) -> list[Path]:
        """Its own folder, and that of the steps which it includes."""
        return list(dict.fromkeys([self.root, *(step.root for step in self.steps)]))

    @property
    def functions(self) -> dict[str, Step]:
        return {function.name: step for step in self.steps for function in step.functions}

    @property
    def accepted_names(self) -> list[str]:
        """Every name under which one of its functions may be handed in."""
        return [name for step in self.steps for f in step.functions for name in f.names]

    @property
    def is_about_ladders(self) -> bool:
        return any(step.root == BUILT_IN for step in self.steps)

    @property
    def is_pack(self) -> bool:
        return any((root / PACK_MARKER).exists() for root in self.roots)

    @property
    def brief(self) -> str:
        return read_text(self.root / BRIEF, 1).strip() if (self.root / BRIEF).exists() else ""

    def limits(self) -> dict[str, Any]:
        """By function, as `ladder verify` worked them out."""
        tables = {root: read_limits(root) for root in self.roots}
        return {name: tables[step.root].get(name, {}) for name, step in self.functions.items()}

    def find(self, name: str | int) -> Step:
        """The step with this number, id or file name."""
        wanted = Path(str(name).strip()).name.lower().lstrip("0")
        for step in self.steps:
            if wanted in (
                str(step.number),
                step.id.lower(),
                step.module.lower(),
                step.file.lower(),
            ):
                return step
        known = ", ".join(f"{step.number} ({step.id})" for step in self.steps)
        raise BadInput(f"There is no step {name!r}. The steps are {known}.")

    def select(self, names: Iterable[str | int]) -> tuple[Step, ...]:
        """The named steps in course order. `all` and `core` name several."""
        core = [step for step in self.steps if step.core] or self.steps
        groups = {"all": self.steps, "core": core}
        chosen = [s for n in names for s in groups.get(str(n).strip().lower()) or [self.find(n)]]
        if not chosen:
            raise BadInput("Name at least one step, or `all`.")
        return tuple(step for step in self.steps if step in chosen)


def read_limits(root: Path) -> dict[str, Any]:
    if not (path := root / "limits.toml").exists():
        return {}
    remedy = "Remove it, and verify again."
    return stored.read(path, read_toml(path), lambda table: dict(table.get("limits", {})), remedy)
