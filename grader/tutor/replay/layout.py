"""Decides which nodes and links a picture has: the cells of a grid, or a row for each level."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from grader.steps import NamedProblem
from grader.tutor.replay.emphasis import Emphasis
from grader.tutor.replay.levels import LevelRow, rows_of

MAX_LINKS = 30  # With more, each node keeps only one.
MAX_GRID = 40  # Cells on a side.
GRID_MARGIN = 2  # Cells outside the grid are drawn if the search goes there, up to this far.

Link = tuple[str, str]


class Layout(NamedTuple):
    emphasis: Emphasis
    rows: Sequence[LevelRow] = ()  # A grid has none.
    links: Sequence[Link] = ()
    cells: Mapping[str, tuple[int, int]] = {}  # Column and row.
    closed: Mapping[str, str] = {}  # The cells that are a "wall", or "outside".
    left_out: str = ""  # A sentence, if the picture is not the whole graph.
    dial: bool = False
    has_prices: bool = False
    prices: Mapping[Link, float] = {}  # Of each move between nodes that are drawn.
    legend: str = ""
    route: str = ""  # The emphasised one, in words.

    @property
    def nodes(self) -> list[str]:
        return [*self.cells, *(node for row in self.rows for node in row.nodes)]


def lay_out(problem: NamedProblem, emphasis: Emphasis, visited: Sequence[str]) -> Layout:
    if problem.places or problem.walls:
        return _grid(problem, emphasis, visited)
    rows = rows_of(problem, emphasis, visited)
    drawn = {node for row in rows for node in row.nodes}
    links = {
        (min(a, b), max(a, b)) for a in drawn for b in problem.moves(a) if b in drawn and a != b
    }
    is_partial = any(row.more for row in rows)
    left_out = ["Each level shows a few of its nodes, and counts the rest."] if is_partial else []
    if len(links) > (len(drawn) if is_partial else MAX_LINKS):
        links = _to_parents(rows, links)
        left_out.append("Only some links are drawn.")
    priced = ((a, b) for a in drawn for b in problem.moves(a) if problem.has_prices and b in drawn)
    return Layout(
        emphasis,
        rows,
        sorted(links),
        left_out=" ".join(left_out),
        dial=problem.dial,
        has_prices=problem.has_prices,
        prices={link: problem.price_of(*link) for link in priced},
        legend=problem.legend,
        route=problem.spelled(emphasis.route),
    )


def _to_parents(rows: Sequence[LevelRow], links: set[Link]) -> set[Link]:
    """One link for each node, to the row that is a level nearer to its end."""
    kept = set()
    for pair in pairwise(rows):
        parents, children = sorted(pair, key=lambda row: row.depth)
        for child in children.nodes:
            own = ((min(parent, child), max(parent, child)) for parent in parents.nodes)
            kept.update([link for link in own if link in links][:1])
    return kept


def _grid(problem: NamedProblem, emphasis: Emphasis, visited: Sequence[str]) -> Layout:
    walls = {str((row, column)): (column, row) for column, row in problem.walls}
    cells = {**problem.places, **walls}
    sizes = [max(axis) + 1 for axis in zip(*cells.values())]
    outside = {}
    for node in [*emphasis.blamed, *visited]:
        if node not in cells and (match := re.fullmatch(r"\((-?\d+), (-?\d+)\)", node)):
            place = int(match[2]), int(match[1])
            if all(-GRID_MARGIN <= at < size + GRID_MARGIN for at, size in zip(place, sizes)):
                outside[node] = place
    cells |= outside
    closed = dict.fromkeys(walls, "wall") | dict.fromkeys(outside, "outside")
    if max(sizes) <= MAX_GRID:
        return Layout(emphasis, cells=cells, closed=closed)
    focus = next((cells[n] for n in [*emphasis.blamed, problem.start] if n in cells), (0, 0))
    near = {n: at for n, at in cells.items() if all(abs(a - b) < 10 for a, b in zip(at, focus))}
    left_out = f"This is a part of a grid of {sizes[1]} by {sizes[0]}."
    return Layout(emphasis, cells=near, closed=closed, left_out=left_out)
