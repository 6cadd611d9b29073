"""The problem behind a case, with a name for each node. Pictures and wrong moves read this."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import Any

from grader.steps.problem import Problem
from grader.text import arrows

Atoms = tuple[Any, ...]  # The strings and numbers in a value, such as ("cat", 2) or (0, 0).


@dataclass(frozen=True)
class NamedProblem(Problem[str]):
    """A `Problem` whose nodes are text, with what is needed to draw it and an answer to it."""

    starts: Sequence[str]
    goals: Sequence[str]
    is_search: bool = True
    every_route: bool = False  # The task asks for all the shortest routes.
    # The name of whatever looks like a node, legal or not. Without it, a node is a word.
    read: Callable[[Atoms], str | None] | None = None
    why_illegal: Callable[[str], str] = lambda name: ""  # Such as "is a dead end".

    # The answer.
    claimed: Sequence[Sequence[str]] = ()  # Its routes.
    faults: Mapping[str, str] = field(default_factory=dict)  # What it has wrong about a node.
    levels: Mapping[str, int] = field(default_factory=dict)  # Where it puts each node.

    # The picture. Without places, each a column and a row, it has a row for each level.
    places: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    walls: Sequence[tuple[int, int]] = ()
    dial: bool = False  # A name is drawn as the wheels of a lock.
    legend: str = ""  # Says what a sign in the names means.

    @property
    def start(self) -> str:
        return self.starts[0]

    @property
    def goal(self) -> str:
        return self.goals[0] if self.goals else ""

    def route(self) -> list[str]:
        return super().route() if self.goals else []

    def spelled(self, route: Sequence[str]) -> str:
        """Write a route out, with the price of each move where they differ."""
        prices = [self.price_of(*move) for move in pairwise(route)] if self.has_prices else []
        priced = [
            f"{node} ({f'{price:g}' if price else 'free'})"
            for node, price in zip(route[1:], prices)
        ]
        return arrows([*route[:1], *(priced or route[1:])])

    def name_of(self, atoms: Atoms) -> str | None:
        """Give the name of the node that a learner's value stands for, if it looks like one."""
        if self.read:
            return self.read(atoms)
        if len(atoms) != 1 or type(word := atoms[0]) is not str:
            return None
        is_like_the_start = len(word) == len(self.start) and word.isalnum()
        return word if is_like_the_start or not self.is_search else None


NO_GRAPH = NamedProblem([""], [], lambda node: (), is_search=False, read=lambda atoms: None)


def named(
    problem: Problem[Any], name: Callable[[Any], str], read: Callable[[Atoms, Any], str | None]
) -> NamedProblem:
    """Give the same problem with names for its nodes. It knows only the nodes that it has met."""
    ends = list(problem.starts), problem.known_goals()
    starts, goals = (list(map(name, nodes)) for nodes in ends)
    nodes = dict(zip(starts + goals, [*ends[0], *ends[1]]))
    like = [*ends[1], *ends[0]][0]

    @cache
    def moves(node: str) -> list[str]:
        found = {name(other): other for other in problem.moves(nodes[node])}
        nodes.update(found)
        return [other for other in found if other != node]

    def word_in(atoms: Atoms) -> str | None:
        """A node that is text may be of another length than the start."""
        is_known = len(atoms) == 1 and type(atoms[0]) is str and nodes.get(atoms[0]) == atoms[0]
        return atoms[0] if is_known else None

    return NamedProblem(
        starts or [""],  # A start that is not allowed has no name.
        goals,
        lambda node: moves(node) if node in nodes else [],
        (lambda a, b: not problem.price_of(nodes[a], nodes[b])) if problem.is_free else None,
        problem.from_both_ends,
        (lambda a, b: problem.price_of(nodes[a], nodes[b])) if problem.price else None,
        read=lambda atoms: word_in(atoms) or read(atoms, like),
    )


def node_in(atoms: Atoms, like: Any) -> Any:
    """The node that these strings and numbers make, if they have the shape of the node `like`."""
    if list(map(type, atoms)) != list(map(type, flat(like))):
        return None
    if isinstance(like, str) and (
        len(atoms[0]) != len(like) or like.isalnum() > atoms[0].isalnum()
    ):
        return None
    return _shaped(iter(atoms), like)


def flat(node: Any) -> Atoms:
    return sum(map(flat, node), ()) if isinstance(node, tuple) else (node,)


def _shaped(atoms: Iterator[Any], like: Any) -> Any:
    return tuple(_shaped(atoms, part) for part in like) if isinstance(like, tuple) else next(atoms)
