"""What the steps share that cross a square grid of 0 and 1, from corner to corner."""

from ast import literal_eval
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise, product, starmap
from random import Random
from typing import Any

from grader.checks.cases import Args, Case
from grader.checks.evidence import Evidence
from grader.checks.rules import Mistake
from grader.checks.stage import Stage
from grader.steps.search import SearchRules

Cell = tuple[int, ...]  # A row and a column.
Grid = list[list[int]]


def cells_of(grid: Grid, value: int) -> set[Cell]:
    return {(r, c) for r, row in enumerate(grid) for c, found in enumerate(row) if found == value}


def grid_of(size: int, free: Collection[Cell]) -> Grid:
    return [[int((r, c) not in free) for c in range(size)] for r in range(size)]


def direction(a: Cell, b: Cell) -> Cell:
    return b[0] - a[0], b[1] - a[1]


class GridRules(SearchRules):
    @property
    def winding(self) -> Sequence[Case]:
        """Single paths, that between them need every direction."""
        return ()

    def drawn(self, *pictures: str) -> list[Case]:
        """Grids from pictures such as ".# #.", where a space ends a row and # is blocked."""
        return [self.case([[int(x == "#") for x in row] for row in p.split()]) for p in pictures]

    def every_way_round(self, cases: Sequence[Case]) -> list[Case]:
        """Each one also mirrored and walked backwards, so that ties fall every way."""
        grids: list[Grid] = [case.args[0] for case in cases]
        grids += [list(map(list, zip(*grid))) for grid in grids]
        grids += [[row[::-1] for row in grid[::-1]] for grid in grids]
        return list(map(self.case, grids))

    def scattered(self, rng: Random, size: int, free: int) -> Case:
        cells = rng.sample(list(product(range(size), repeat=2)), free)
        corners = [(x, x) for x in (0, size - 1) if rng.random() < 0.9]
        return self.case(grid_of(size, cells + corners))

    def smaller(self, *args: Any) -> Iterator[Args]:
        [grid] = args
        for r, c in product(range(len(grid)), repeat=2) if len(grid) > 1 else ():
            yield ([row[:c] + row[c + 1 :] for row in grid[:r] + grid[r + 1 :]],)
        free = cells_of(grid, 0)
        yield from ((grid_of(len(grid), free - {cell}),) for cell in sorted(free))

    def why_not(self, *args: Any) -> str:
        [grid] = args
        return "a corner is blocked" if grid[0][0] or grid[-1][-1] else super().why_not()

    def why_illegal(self, name: str, *args: Any) -> str:
        if (cell := literal_eval(name)) in cells_of(args[0], 1):
            return "is blocked"
        return "" if cell in cells_of(args[0], 0) else "is outside the grid"

    def stage(self, case: Case, answer: Any) -> Stage:
        places = {str(cell): (cell[1], cell[0]) for cell in sorted(cells_of(case.args[0], 0))}
        walls = [(c, r) for r, c in sorted(cells_of(case.args[0], 1))]
        return super().stage(case, answer)._replace(start="(0, 0)", places=places, walls=walls)


def _ignores_corner(evidence: Evidence[GridRules], corner: int) -> bool:
    failure = evidence.failure
    return (
        failure.case.args[0][corner][corner] == 1
        and evidence.rules.size(failure.answer) is not None
        and evidence.right(evidence.rules.probes.lonely)
    )


def _missed_move(evidence: Evidence[GridRules]) -> Cell | None:
    """A direction that is missed here, and on every winding path that needs it."""
    if not (evidence.wrong_move and evidence.moved("missed")):
        return None
    rules, way = evidence.rules, direction(*map(literal_eval, evidence.wrong_move.nodes[::-1]))
    routes = ((case, pairwise(rules.problem(*case.args).route())) for case in rules.winding)
    needing = [case for case, moves in routes if way in starmap(direction, moves)]
    moves_at_all = len(evidence.recorded(evidence.attempt(rules.showcase)).takes) > 1
    return way if moves_at_all and all(map(rules.gave_up, evidence.attempts(needing))) else None


GRID_MISTAKES = [
    Mistake(
        "wraps-round",
        lambda e: e.wrong_move and e.moved("illegal") and "-" in e.wrong_move.nodes[0],
        "A negative index is no error in Python: it counts from the far side. Test for it.",
    ),
    Mistake(
        "missing-move",
        _missed_move,
        lambda e: f"It never moves by {_missed_move(e)}. With diagonals there are eight moves.",
    ),
    Mistake(None, lambda e: _ignores_corner(e, 0), "The first cell may be blocked itself."),
    Mistake(None, lambda e: _ignores_corner(e, -1), "The last cell may be blocked itself."),
    Mistake(
        None,
        lambda e: e.failure.case.args == ([[0]],) and e.right(e.rules.probes.chains),
        "In a grid of one cell the start is the goal, and the path has that one cell.",
    ),
    Mistake(
        None,
        lambda e: "list index out of range" in str(e.failure.reply.error),
        "A cell on the edge has neighbours outside the grid. Test before you look.",
    ),
]
