"""The graph behind a case: what a step's rules hand over for pictures and wrong moves."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

Atoms = tuple[Any, ...]  # The strings and numbers in a value, such as ("cat", 2) or (0, 0).


class Stage(NamedTuple):
    edges: Callable[[str], Iterable[str]]
    start: str
    goal: str | None = None
    two_sided: bool = False
    every_route: bool = False  # Highlight all the shortest routes, not just one.
    claimed: Sequence[Sequence[str]] = ()  # The routes in the learner's answer.
    places: Mapping[str, tuple[int, int]] = {}  # Column and row. Without them: a row a level.
    walls: Sequence[tuple[int, int]] = ()
    starts: Sequence[str] = ()  # If there are several.
    goals: Sequence[str] = ()
    # The name of whatever looks like a node, legal or not. Without it, a node is a word.
    read: Callable[[Atoms], str | None] | None = None
    why_illegal: Callable[[str], str] = lambda name: ""  # Such as "is a dead end".
    faults: Mapping[str, str] = {}  # What the answer has wrong about a node.
    levels: Mapping[str, int] = {}  # Where the answer puts each node, if it is a list of levels.
    is_search: bool = True
    has_prices: bool = False  # Some moves are free, so levels mean nothing.
    price: Callable[[str, str], int] = lambda node, other: 1  # Of a move.
    dial: bool = False  # A name is drawn as the wheels of a lock.

    @property
    def all_starts(self) -> list[str]:
        return list(self.starts or [self.start])

    @property
    def all_goals(self) -> list[str]:
        return list(self.goals or filter(None, [self.goal]))

    def name_of(self, atoms: Atoms) -> str | None:
        if self.read:
            return self.read(atoms)
        word = atoms[0] if len(atoms) == 1 else None
        fits = type(word) is str and (len(word) == len(self.start) or not self.is_search)
        return word if fits and (word.isalnum() or not self.is_search) else None  # type: ignore[union-attr]
