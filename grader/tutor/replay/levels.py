"""Sorts the nodes of a graph into labelled rows, and chooses the few that each row shows.

Levels and reach always come from the whole graph, never from the nodes that are drawn. A small
graph is drawn whole. Of a large one, each level shows the nodes that matter and counts the rest,
and a search from both ends has its first end at the top and its last at the bottom.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from grader.steps import NamedProblem, Waves
from grader.tutor.replay.emphasis import Emphasis

SMALL_GRAPH = 48  # Nodes.
MAX_EXPLORED = 12_000  # Nodes. Beyond them, a node is only said to be further on.
USUAL_LEVELS = 4  # Of a large graph, unless something that must be drawn lies deeper.
MAX_ROWS = 24
ROW_LETTERS = 32  # What a phone has room for, with two for the space round each node.
OUT_OF_REACH, FURTHER_ON = "out of reach", "further on"


class LevelRow(NamedTuple):
    label: str
    nodes: Sequence[str]
    more: int = 0  # The nodes of its level that are not drawn.
    depth: int = 0  # Rows are filled from the ends inwards, in this order.


def rows_of(problem: NamedProblem, emphasis: Emphasis, visited: Sequence[str]) -> list[LevelRow]:
    """`visited` has the nodes that the search used, those that matter most first."""
    whole = _whole_rows(problem, emphasis, visited)
    needed = {*emphasis.nodes, *problem.goals[:1]}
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
            for other in problem.moves(node):
                column_of_parent.setdefault(other, column)
        label = row.label if problem.is_search else ""
        rows[number] = LevelRow(label, kept, row.more + len(best) - len(kept), row.depth)
    return _folded([rows[number] for number in sorted(rows)], [*emphasis.blamed, emphasis.meeting])


def _whole_rows(
    problem: NamedProblem, emphasis: Emphasis, visited: Sequence[str]
) -> list[LevelRow]:
    levels = 0 if problem.from_both_ends else len(emphasis.route)
    front, is_complete = _explore(problem, problem.starts, levels)
    back, _ = _explore(problem, [goal for goal in problem.goals if goal not in front.depth], 0)
    is_small = len(front.depth) + len(back.depth) <= SMALL_GRAPH
    if problem.from_both_ends and not is_small:
        return _from_both_ends(problem, emphasis)
    named = [*emphasis.nodes, *problem.goals]
    deepest = max(front.depth.get(node, 0) for node in ["", *named])
    used = max(front.depth.get(node, 0) for node in ["", *visited])
    size = len(front.waves) if is_small else 1 + max(1, deepest, min(used, USUAL_LEVELS))
    rows = _levels(front.waves[:size], "")
    unreached = [node for node in dict.fromkeys(named) if node not in front.depth]
    if not is_complete:
        return [*rows, LevelRow(FURTHER_ON, unreached, 0, size)]
    if beyond := sum(map(len, front.waves[size:])):
        rows.append(LevelRow(FURTHER_ON, [], beyond, size))
    strays = [node for node in dict.fromkeys([*unreached, *visited]) if node not in back.depth]
    groups = [strays, *back.waves[::-1]] if is_small else [[*strays, *back.depth]]
    apart = ([node for node in group if node not in front.depth] for group in groups)
    return rows + [LevelRow(OUT_OF_REACH, nodes, 0, size) for nodes in apart if nodes]


def _from_both_ends(problem: NamedProblem, emphasis: Emphasis) -> list[LevelRow]:
    """The levels of each side, as far as the meeting place."""
    route, sizes = emphasis.route, [USUAL_LEVELS + 1] * 2
    if route:
        middle = route.index(emphasis.meeting) if emphasis.meeting in route else len(route) // 2
        sizes = [middle + 1, len(route) - middle - 1]
    sides = []
    for end, size in zip((problem.start, problem.goal), sizes):
        search, is_complete = _explore(problem, [end], size + 1, most=0)
        last = (
            []
            if route
            else [LevelRow("nothing further" if is_complete else FURTHER_ON, [], 0, size)]
        )
        sides.append(_levels(search.waves[:size], f" from {end}") + last)
    rows = sides[0] + sides[1][::-1]
    placed = {node for row in rows for node in row.nodes}
    others = [node for node in emphasis.nodes if node not in placed]
    return rows + ([LevelRow("elsewhere", others, 0, len(rows))] if others else [])


def _explore(
    problem: NamedProblem, roots: Iterable[str], levels: int, most: int = MAX_EXPLORED
) -> tuple[Waves[str], bool]:
    """Search at least so many levels. Also tells whether that is all that can be reached."""
    search = Waves(problem.moves, filter(None, roots))  # A start that is not allowed has no name.
    while len(search.waves) < levels or len(search.depth) < most:
        if not search.advance():
            return search, True
    return search, False


def _levels(waves: Sequence[Sequence[str]], origin: str) -> list[LevelRow]:
    return [LevelRow(f"level {n}{origin}", wave, 0, n) for n, wave in enumerate(waves) if wave]


def _folded(rows: list[LevelRow], focus: Sequence[str]) -> list[LevelRow]:
    """Of very many rows, keep the first, the last, and those round the nodes in focus."""
    if len(rows) <= MAX_ROWS:
        return rows
    centres = [2, len(rows) - 3, *(i for i, row in enumerate(rows) if set(focus) & set(row.nodes))]
    folded = []
    for is_kept, group in groupby(range(len(rows)), lambda i: any(abs(i - c) < 3 for c in centres)):
        run = [rows[i] for i in group]
        size = sum(len(row.nodes) + row.more for row in run)
        folded += (
            run if is_kept or len(run) == 1 else [LevelRow(f"{len(run):,} more levels", [], size)]
        )
    return folded
