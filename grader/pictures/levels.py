"""Sorts the nodes of a graph into labelled rows, and chooses the few that each row shows.

Levels and reach always come from the whole graph, never from the nodes that are drawn. A small
graph is drawn whole. Of a large one, each level shows the nodes that matter and counts the rest,
and a search from both ends has its first end at the top and its last at the bottom.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from grader.checks.oracle import Search
from grader.checks.stage import Stage
from grader.pictures.emphasis import Emphasis

SMALL_GRAPH = 48  # Nodes.
MAX_EXPLORED = 12_000  # Nodes. Beyond them, a node is only said to be further on.
USUAL_LEVELS = 4  # Of a large graph, unless something that must be drawn lies deeper.
MAX_ROWS = 24
ROW_LETTERS = 32  # What a phone has room for, with two for the space round each node.
OUT_OF_REACH, FURTHER_ON = "out of reach", "further on"


class Row(NamedTuple):
    label: str
    nodes: Sequence[str]
    more: int = 0  # The nodes of its level that are not drawn.
    depth: int = 0  # Rows are filled from the ends inwards, in this order.


def rows_of(stage: Stage, emphasis: Emphasis, visited: Sequence[str]) -> list[Row]:
    """`visited` has the nodes that the search used, those that matter most first."""
    whole = _whole_rows(stage, emphasis, visited)
    needed = {*emphasis.nodes, *stage.all_goals[:1]}
    rank = {node: i for i, node in enumerate(dict.fromkeys(visited))}
    letters = max((len(node) for row in whole for node in row.nodes), default=1)
    room = max(3, ROW_LETTERS // (max(3, letters) + 2))
    column_of_parent: dict[str, int] = {}
    rows = {}
    for number, row in sorted(enumerate(whole), key=lambda pair: pair[1].depth):
        fitting = room if len(row.nodes) <= room else room - 1  # The count takes a place too.
        best = sorted(
            row.nodes,
            key=lambda n: (n not in needed, n not in column_of_parent, rank.get(n, len(rank))),
        )
        kept = best[: max(fitting, min(2 * room, len(needed.intersection(best))))]
        # The route runs down the first column. The others follow their parents, so few links cross.
        kept.sort(key=lambda n: (n not in emphasis.route, column_of_parent.get(n, 2 * room)))
        for column, node in enumerate(kept):
            for other in stage.edges(node):
                column_of_parent.setdefault(other, column)
        label = row.label if stage.is_search else ""
        rows[number] = Row(label, kept, row.more + len(best) - len(kept), row.depth)
    return _folded([rows[number] for number in sorted(rows)], [*emphasis.blamed, emphasis.meeting])


def _whole_rows(stage: Stage, emphasis: Emphasis, visited: Sequence[str]) -> list[Row]:
    levels = 0 if stage.two_sided else len(emphasis.route)
    front, is_complete = _explore(stage, stage.all_starts, levels)
    back, _ = _explore(stage, [goal for goal in stage.all_goals if goal not in front.depth], 0)
    is_small = len(front.depth) + len(back.depth) <= SMALL_GRAPH
    if stage.two_sided and not is_small:
        return _from_both_ends(stage, emphasis)
    named = [*emphasis.nodes, *stage.all_goals]
    deepest = max(front.depth.get(node, 0) for node in ["", *named])
    used = max(front.depth.get(node, 0) for node in ["", *visited])
    size = len(front.waves) if is_small else 1 + max(1, deepest, min(used, USUAL_LEVELS))
    rows = _levels(front.waves[:size], "")
    unreached = [node for node in dict.fromkeys(named) if node not in front.depth]
    if not is_complete:
        return [*rows, Row(FURTHER_ON, unreached, 0, size)]
    if beyond := sum(map(len, front.waves[size:])):
        rows.append(Row(FURTHER_ON, [], beyond, size))
    strays = [node for node in dict.fromkeys([*unreached, *visited]) if node not in back.depth]
    groups = [strays, *back.waves[::-1]] if is_small else [[*strays, *back.depth]]
    apart = ([node for node in group if node not in front.depth] for group in groups)
    return rows + [Row(OUT_OF_REACH, nodes, 0, size) for nodes in apart if nodes]


def _from_both_ends(stage: Stage, emphasis: Emphasis) -> list[Row]:
    """The levels of each side, as far as the meeting place."""
    route, sizes = emphasis.route, [USUAL_LEVELS + 1] * 2
    if route:
        middle = route.index(emphasis.meeting) if emphasis.meeting in route else len(route) // 2
        sizes = [middle + 1, len(route) - middle - 1]
    sides = []
    for end, size in zip((stage.start, stage.goal or ""), sizes):
        search, is_complete = _explore(stage, [end], size + 1, most=0)
        last = [] if route else [Row("nothing further" if is_complete else FURTHER_ON, [], 0, size)]
        sides.append(_levels(search.waves[:size], f" from {end}") + last)
    rows = sides[0] + sides[1][::-1]
    placed = {node for row in rows for node in row.nodes}
    others = [node for node in emphasis.nodes if node not in placed]
    return rows + ([Row("elsewhere", others, 0, len(rows))] if others else [])


def _explore(
    stage: Stage, roots: Iterable[str], levels: int, most: int = MAX_EXPLORED
) -> tuple[Search[str], bool]:
    """Search at least so many levels. Also tells whether that is all that can be reached."""
    search = Search(stage.edges, filter(None, roots))  # A start that is not allowed has no name.
    while len(search.waves) < levels or len(search.depth) < most:
        if not search.advance():
            return search, True
    return search, False


def _levels(waves: Sequence[Sequence[str]], origin: str) -> list[Row]:
    return [Row(f"level {n}{origin}", wave, 0, n) for n, wave in enumerate(waves) if wave]


def _folded(rows: list[Row], focus: Sequence[str]) -> list[Row]:
    """Of very many rows, keep the first, the last, and those round the nodes in focus."""
    if len(rows) <= MAX_ROWS:
        return rows
    centres = [2, len(rows) - 3, *(i for i, row in enumerate(rows) if set(focus) & set(row.nodes))]
    folded = []
    for is_kept, group in groupby(range(len(rows)), lambda i: any(abs(i - c) < 3 for c in centres)):
        run = [rows[i] for i in group]
        size = sum(len(row.nodes) + row.more for row in run)
        folded += run if is_kept or len(run) == 1 else [Row(f"{len(run):,} more levels", [], size)]
    return folded
