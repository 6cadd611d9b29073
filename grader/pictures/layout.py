"""Gives each node a place: its own in a grid, or else a row for each level."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from grader.checks.oracle import Search
from grader.checks.stage import Stage

MAX_NODES = 48
ROW = 5  # Nodes. A wider level takes several rows, so that a phone can show it.


class Layout(NamedTuple):
    places: dict[str, tuple[float, float]]  # Across, and down.
    links: list[tuple[str, str]]
    walls: list[tuple[int, int]]
    levels: list[list[str]]  # None in a grid. Nodes that are out of reach come last.
    reached: int  # How many of those are true levels.
    left_out: bool
    dial: bool


def lay_out(stage: Stage, wanted: Iterable[str]) -> Layout:
    """`wanted` has the nodes that matter most first."""
    if stage.places:
        places: dict[str, tuple[float, float]] = dict(stage.places)
        return Layout(places, [], list(stage.walls), [], 0, False, False)
    nodes = dict.fromkeys([*stage.all_starts, *stage.all_goals, *wanted])
    near = Search(stage.edges, [*stage.all_starts, *stage.all_goals])
    while len(near.depth) <= MAX_NODES and near.advance():
        pass
    nodes |= dict.fromkeys(near.depth) if len(near.depth) <= MAX_NODES else {}
    kept = dict.fromkeys(islice(nodes, MAX_NODES))

    def edges(node: str) -> list[str]:
        return [other for other in stage.edges(node) if other in kept]

    search = Search(edges, [start for start in stage.all_starts if start in kept]).spread()
    beyond = Search(edges, [n for n in stage.all_goals if n not in search.depth]).spread()
    strays = [node for node in kept if node not in search.depth and node not in beyond.depth]
    far = ([node for node in wave if node not in search.depth] for wave in beyond.waves[::-1])
    levels = list(filter(None, [*search.waves, strays, *far]))
    links = sorted({(min(a, b), max(a, b)) for a in kept for b in edges(a)})
    left_out = len(near.depth) > MAX_NODES or len(nodes) > MAX_NODES
    return Layout(_places(levels), links, [], levels, len(search.waves), left_out, stage.dial)


def _places(levels: list[list[str]]) -> dict[str, tuple[float, float]]:
    rows = [level[i : i + ROW] for level in levels for i in range(0, len(level), ROW)]
    widest = max(map(len, rows))
    return {
        node: (x + (widest - len(row)) / 2, float(y))
        for y, row in enumerate(rows)
        for x, node in enumerate(row)
    }
