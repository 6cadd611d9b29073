"""What the steps share that cross a square grid of 0 and 1, from corner to corner."""

from ast import literal_eval
from collections.abc import Collection, Iterator, Sequence
from itertools import product
from random import Random
from typing import Any

from grader.checks.cases import Args, Case
from grader.checks.stage import Stage
from grader.steps.move_models import direction as direction
from grader.steps.search import SearchRules

Cell = tuple[int, ...]  # A row and a column.
Grid = list[list[int]]


def cells_of(grid: Grid, value: int) -> set[Cell]:
    return {(r, c) for r, row in enumerate(grid) for c, found in enumerate(row) if found == value}


def grid_of(size: int, free: Collection[Cell]) -> Grid:
    return [[int((r, c) not in free) for c in range(size)] for r in range(size)]


class GridRules(SearchRules):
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
