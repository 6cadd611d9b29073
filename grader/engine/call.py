"""What goes into the engine and what comes out: a program, a call to it, and the reply."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol

from grader.engine.guest.loader import Module

Ending = Literal[
    "returned", "raised", "time", "waiting", "memory", "expansions", "exited", "crashed", "garbled"
]

SECOND = 25_000_000_000  # The instructions that `seconds=1` stands for, on every machine.


class Each(tuple[Any, ...]):
    """A first argument that means: one call for each of these, all under one limit."""


@dataclass(frozen=True, eq=False)
class Call:
    args: tuple[Any, ...]  # Plain data, and at most one callable: the `Neighbours`.

    @property
    def is_exact(self) -> bool:
        """Whether the answer keeps its tuples and sets, where otherwise they become lists."""
        return False

    @property
    def is_several(self) -> bool:
        return any(isinstance(arg, Each) for arg in self.args)

    @cached_property
    def neighbours(self) -> Callable[[str], Sequence[str]] | None:
        return next((arg for arg in self.args if callable(arg)), None)

    @cached_property
    def plain_args(self) -> list[tuple[str, object]]:
        return list(map(_plain, self.args))


class ExactCall(Call):
    """A call whose answer keeps its tuples and its sets."""

    is_exact = True


def _plain(arg: Any) -> tuple[str, object]:
    if callable(arg):
        return "graph", None
    if isinstance(arg, set | frozenset):
        # The order of insertion shapes the order of iteration.
        return "set", sorted(arg) if len(set(map(type, arg))) < 2 else sorted(arg, key=repr)
    return "value", list(arg) if isinstance(arg, Each | list) else arg


class Limit(NamedTuple):
    instructions: int
    expansions: int
    reference: int = 0  # What the reference solution needs on such a case, if that is known.


class Place(NamedTuple):
    """A line of the learner's code."""

    label: str
    line: int


class Raised(NamedTuple):
    type: str
    text: str
    stack: list[Place]
    kinds: tuple[str, ...] = ()  # The built-in classes that it belongs to, the nearest first.


@dataclass
class Reply:
    limit: Limit
    ending: Ending = "returned"
    cost: int = 0  # Counted instructions. A call that was stopped costs its limit.
    value: Any = None
    error: Raised | None = None
    printed: str = ""
    expanded: list[str] = field(default_factory=list)  # Each word given to `neighbours`, in order.
    changed_arguments: bool = False
    arguments: Sequence[Any] = ()  # As an exact call left them, if it changed them.
    live: Any = None  # What an `Operation` gave or raised, as its test gets it.
    # The rest comes only from a traced run.
    lines_run: int = 0
    shares: list[tuple[Place, float]] = field(default_factory=list)  # Of the work, largest first.
    depth: int = 0  # Of the learner's own calls.
    watched: dict[str, Any] = field(default_factory=dict)  # As `guest/watching.py` reports it.


class Operation(Protocol):
    """Something that a plain test does to the learner's code, in the place of a `Call`."""

    @property
    def function(self) -> str:
        """The one in whose instance it is done."""

    @property
    def files(self) -> Mapping[str, Path]:
        """Those of the test, by the names that the code knows them by."""

    def request(self, instance: object) -> str: ...

    def serve(self, message: str) -> str:
        """Answer the code, which is using one of the test's own objects."""

    def read(self, said: Any, reply: Reply) -> None: ...


@dataclass
class Program:
    """An answer and the files that it imports, as statements that can be run one at a time."""

    entry: Module = field(default_factory=lambda: (False, []))
    modules: dict[str, Module] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)  # Of its cells, by label.
    places: list[Place] = field(default_factory=list)  # Of its statements, by number.
    actions: set[Place] = field(default_factory=set)  # They do more than define something.
    uncompiled: dict[Place, str] = field(default_factory=dict)
    files: dict[str, Path] = field(default_factory=dict)  # Of the course, by their names for it.
    forbidden: tuple[str, ...] = ()  # Modules.

    def without(self, skipped: set[Place]) -> tuple[Module, dict[str, Module]]:
        def kept(module: Module) -> Module:
            return module[0], [s for s in module[1] if self.places[s[0]] not in skipped]

        return kept(self.entry), {name: kept(module) for name, module in self.modules.items()}
