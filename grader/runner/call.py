"""A call to a learner's function, and what came of it."""

import marshal
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

Ending = Literal[
    "returned", "raised", "time", "waiting", "memory", "expansions", "crashed", "garbled"
]


class Each(tuple[Any, ...]):
    """A first argument that means: one call for each of these, all under one time limit."""


class Watched:
    """An argument whose scans are counted: passes over a list, or comparisons of words."""


class WatchedList(Watched, list[Any]):
    pass


@dataclass(frozen=True, eq=False)
class Call:
    args: tuple[Any, ...]  # Plain data, and at most one callable: the `Neighbours`.
    seconds: float
    expansions: int

    def stretched(self, times: float) -> "Call":
        """The same call with wider limits."""
        if times == 1:
            return self
        return Call(self.args, self.seconds * times, int(self.expansions * times))

    @cached_property
    def neighbours(self) -> Callable[[str], Sequence[str]] | None:
        return next((arg for arg in self.args if callable(arg)), None)

    @cached_property
    def packed(self) -> bytes:
        return marshal.dumps([_packed(arg) for arg in self.args])


def _packed(arg: Any) -> tuple[str, object]:
    if callable(arg):
        return "watched graph" if isinstance(arg, Watched) else "graph", None
    if isinstance(arg, Each):
        return "each", list(arg)
    if isinstance(arg, WatchedList):
        return "watched list", list(arg)
    if isinstance(arg, set | frozenset):
        return "set", sorted(arg)  # The order of insertion shapes the order of iteration.
    return "value", arg


class Place(NamedTuple):
    """A line of the learner's code."""

    label: str
    line: int


class Raised(NamedTuple):
    type: str
    text: str
    stack: list[Place]


@dataclass
class Reply:
    ending: Ending = "returned"
    value: Any = None
    error: Raised | None = None
    printed: str = ""
    expanded: list[str] = field(default_factory=list)  # Each word given to `neighbours`, in order.
    samples: list[list[Place]] = field(default_factory=list)  # Its stacks when it was stopped.
    exit_code: int = 0
    seconds: float = 0  # By the child's own finer clock if it returned; never used for a verdict.
    limit: float = 0  # The seconds that it was allowed, on this machine.
    cost: float = 0  # Processor time and waiting, as measured from outside.
    megabytes: int = 0
    lines_run: int = 0
    scans: list[Place] = field(default_factory=list)  # Where each scan of a `Watched` began.
    changed_arguments: bool = False
