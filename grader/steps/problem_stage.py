"""Turns a `Problem`, whose nodes may be any values, into a `Stage`, whose nodes are names."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from grader.checks.oracle import Problem
from grader.checks.stage import Atoms, Stage


def stage_of(
    problem: Problem[Any], name: Callable[[Any], str], read: Callable[[Atoms, Any], str | None]
) -> Stage:
    ends = list(problem.starts), problem.known_goals()
    starts, goals = (list(map(name, nodes)) for nodes in ends)
    nodes = dict(zip(starts + goals, [*ends[0], *ends[1]]))
    like = [*ends[1], *ends[0]][0]

    @cache
    def edges(node: str) -> list[str]:
        found = {name(other): other for other in problem.moves(nodes[node])}
        nodes.update(found)
        return [other for other in found if other != node]

    return Stage(
        lambda node: edges(node) if node in nodes else [],
        starts[0] if starts else "",
        goals[0] if goals else None,
        problem.from_both_ends,
        starts=starts,
        goals=goals,
        read=lambda atoms: read(atoms, like),
        has_prices=problem.is_free is not None,
        price=lambda a, b: int(not (problem.is_free and problem.is_free(nodes[a], nodes[b]))),
    )


def node_in(atoms: Atoms, like: Any) -> Any:
    """The node that these strings and numbers make, if they have the shape of the node `like`."""
    if list(map(type, atoms)) != list(map(type, _flat(like))):
        return None
    if isinstance(like, str) and (
        len(atoms[0]) != len(like) or like.isalnum() > atoms[0].isalnum()
    ):
        return None
    return _shaped(iter(atoms), like)


def _flat(node: Any) -> Atoms:
    return sum(map(_flat, node), ()) if isinstance(node, tuple) else (node,)


def _shaped(atoms: Iterator[Any], like: Any) -> Any:
    return tuple(_shaped(atoms, part) for part in like) if isinstance(like, tuple) else next(atoms)
