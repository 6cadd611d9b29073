"""The graph behind a case: what a step's rules hand over for pictures and wrong moves."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from grader.text import arrows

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
    legend: str = ""  # Says what a sign in the names means.

    @property
    def all_starts(self) -> list[str]:
        return list(self.starts or [self.start])

    @property
    def all_goals(self) -> list[str]:
        return list(self.goals or filter(None, [self.goal]))

    def spelled(self, route: Sequence[str]) -> str:
        """A route, with the price of each move where they differ."""
        prices = [self.price(*move) for move in pairwise(route)] if self.has_prices else []
        priced = [f"{node} ({price or 'free'})" for node, price in zip(route[1:], prices)]
        return arrows([*route[:1], *(priced or route[1:])])

    def name_of(self, atoms: Atoms) -> str | None:
        if self.read:
            return self.read(atoms)
        word = atoms[0] if len(atoms) == 1 else None
        fits = type(word) is str and (len(word) == len(self.start) or not self.is_search)
        return word if fits and (word.isalnum() or not self.is_search) else None  # type: ignore[union-attr]

    def with_names(self) -> "Stage":
        """The same graph with text for its nodes, if an author has given numbers or tuples."""
        if type(self.start) is str:
            return self
        nodes: dict[str, Any] = {
            str(node): node for node in [*self.all_starts, *self.goals, self.goal]
        }

        def edges(name: str) -> list[str]:
            found = {str(node): node for node in self.edges(nodes[name])} if name in nodes else {}
            nodes.update(found)
            return list(found)

        return self._replace(
            edges=edges,
            start=str(self.start),
            goal=None if self.goal is None else str(self.goal),
            starts=list(map(str, self.starts)),
            goals=list(map(str, self.goals)),
            claimed=[list(map(str, route)) for route in self.claimed],
            faults={str(node): fault for node, fault in self.faults.items()},
            levels={str(node): level for node, level in self.levels.items()},
            read=lambda atoms: _as_named(atoms, self.start),
        )


def _as_named(atoms: Atoms, like: object) -> str | None:
    node = atoms if isinstance(like, tuple) or len(atoms) != 1 else atoms[0]
    return str(node) if type(node) is type(like) else None


NO_GRAPH = Stage(lambda node: (), "", read=lambda atoms: None, is_search=False)
