from ast import literal_eval
from collections.abc import Collection, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from itertools import pairwise, product
from random import Random
from typing import Any

from grader.steps import (
    Args,
    Case,
    Model,
    NamedProblem,
    Problem,
    SearchRules,
    Sketch,
    check,
    direction,
    missing_move,
    raising,
    with_problem,
    without,
)

Cell = tuple[int, ...]  # A row and a column.
Grid = list[list[int]]

# The longer path looks better to a guided search, or to one that takes half a level a turn.
TRAPS = [
    ".##### .##### #..### #.#.## ##.### ###...",
    "...## .##.# #..#. ####. ####.",
    "...## #...# #.#.. ###.# ####.",
    ".#.## #.#.# #.##. .###. #....",
    ".#.### #.#.## #.##.# #.#..# ##.##. #####.",
    "..##### .#.#### #.#.### ...#.## ##.##.# ###.##. ####...",
    "..#.### .#.#### #.#..## ##.##.# ###.##. ####... ######.",
    ".#...## #.###.# .#####. .####.. #.####. ##.##.# ###..#.",
    "...#### #.#.### #.##.## ##.##.. ###.#.. ####..# ######.",
    "..###### #....### ##.##.## ##.###.# ###.##.# ####.##. ###..#.# ####..#.",
    # For a guess that is given too much or too little weight, from one end or from both.
    "..#### .#.### ##...# ###.#. ##.##. ###...",
    "..#### ##...# ##.##. ##.#.# #.##.# ##..#.",
    ".##### .##### #.##.# .##.#. #...#. ##..#.",
    ".#..#.# ..##.#. ##.#.#. ###.##. #####.# ######. ######.",
    ".#..### #.#..## .#.##.# .####.# #.##.## .###.## #...#..",
    ".###..# .#...#. #.####. .#####. .#####. .####.# #....#.",
    ".######### .######### .#..###### #.##.##### .###.##### "
    "#.###..### ##.####.## ###..##.## #####...## ########..",
    ".#.####### #.######## .######### .#..###### #.##.##### "
    "##.##.#### ##..##.### ###.###.## ####..##.# ######....",
    ".########## .########## .#.######## #.#.####### #.##.###### ##.##.##### "
    "###.##.#### ####.##.### #####.##.## ######..#.# ########...",
]


def cells_of(grid: Grid, value: int) -> set[Cell]:
    return {(r, c) for r, row in enumerate(grid) for c, found in enumerate(row) if found == value}


def grid_of(size: int, free: Collection[Cell]) -> Grid:
    return [[int((r, c) not in free) for c in range(size)] for r in range(size)]


def around(cell: Cell, free: Collection[Cell]) -> list[Cell]:
    block = product(*(range(x - 1, x + 2) for x in cell))
    return [other for other in block if other in free and other != cell]


def snake(rng: Random, size: int) -> list[Cell]:
    """A path from corner to corner with no short cut, so that each of its moves is needed."""
    board = set(product(range(size), repeat=2))
    path: list[Cell] = [(0, 0)]
    while path[-1] != (size - 1, size - 1):
        free = [
            x for x in around(path[-1], board) if around(x, path) == path[-1:] and x not in path
        ]
        path = [*path, rng.choice(free)] if free else path[: rng.randint(1, len(path))]
    return path


def _ignoring_the_corner(id: str, which: str, corner: int) -> Model:
    def misread(case: Case) -> list[Case]:
        [grid] = case.args
        at = corner % len(grid)
        opened = replace(case, args=(grid_of(len(grid), cells_of(grid, 0) | {(at, at)}),))
        return [opened] if len(grid) > 1 else [opened, case]  # One cell is both corners.

    advice = f"The {which} cell must be clear too."
    return Model(id, f"takes the {which} cell to be clear when it is blocked", advice, misread)


def _with_negative_cells(case: Case) -> list[Case]:
    """Python reads a negative index from the far side, so the grid repeats above and left."""
    [grid], misled = case.args, copy(case.rules)
    size, problem = len(grid), SHORTEST_CLEAR_PATH.problem(grid)
    free = {(r - a, c - b) for r, c in cells_of(grid, 0) for a in (0, size) for b in (0, size)}
    vars(misled)["problem"] = lambda grid: replace(problem, moves=lambda cell: around(cell, free))
    return [replace(case, rules=misled)]


def _reaches_the_far_edge(case: Case) -> bool:
    rules: Any = case.rules
    return any(-len(case.args[0]) in cell for cell in rules.problem(*case.args).distances())


class GridRules(SearchRules):
    """A search across a square grid of 0 and 1, from corner to corner, whatever its moves."""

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

    def named_problem(self, case: Case, answer: Any) -> NamedProblem:
        places = {str(cell): (cell[1], cell[0]) for cell in sorted(cells_of(case.args[0], 0))}
        walls = [(c, r) for r, c in sorted(cells_of(case.args[0], 1))]
        return replace(
            super().named_problem(case, answer), starts=["(0, 0)"], places=places, walls=walls
        )


class ShortestClearPath(GridRules):
    unit, counts_start, nothing, noun = "cells", True, -1, "clear path"

    def own_models(self) -> list[Model]:
        eight = "With the diagonals there are eight moves."
        bounds = "Row 0 and column 0 are inside the grid: test with `0 <=`."
        return [
            Model(
                "wraps-round",
                "walks off the top or the left of the grid, and on from the far side",
                "A negative index is no error in Python: it counts from the end. Test for it.",
                _with_negative_cells,
                raising(_reaches_the_far_edge, "IndexError"),
            ),
            _ignoring_the_corner("blocked-start", "first", 0),
            _ignoring_the_corner("blocked-end", "last", -1),
            missing_move("never moves diagonally", eight, lambda a, b: all(direction(a, b))),
            missing_move("never moves upwards", eight, lambda a, b: b[0] < a[0]),
            missing_move("never moves to the left", eight, lambda a, b: b[1] < a[1]),
            missing_move("never enters row 0 or column 0", bounds, lambda a, b: 0 in b),
            missing_move("never enters row 0", bounds, lambda a, b: b[0] == 0),
            missing_move("never enters column 0", bounds, lambda a, b: b[1] == 0),
            Model(
                "greedy",
                "moves only down and to the right",
                "A path may have to go up or to the left, to get round a wall.",
                with_problem(without(lambda a, b: min(direction(a, b)) < 0)),
                is_slip=False,
            ),
        ]

    def problem(self, grid: Grid) -> Problem[Cell]:
        free, last = cells_of(grid, 0), len(grid) - 1
        return Problem(free & {(0, 0)}, [(last, last)], lambda cell: around(cell, free))

    def write(self, sketch: Sketch, rng: Random) -> Args:
        """Turned by 45 degrees, so that a king cuts no corner, and led out to the two corners."""
        before = max(abs(y) - x for x, y in sketch.squares)
        last = max(abs(y) + x for x, y in sketch.squares)
        leads = [(x, 0) for x in [*range(-before, 0), *range(sketch.goal[0], last + 1)]]
        free = {(before + x + y, before + x - y) for x, y in [*sketch.squares, *leads]}
        return (grid_of(before + last + 1, free),)

    def to_trace(self, rng: Random) -> Case:
        free = rng.sample(list(product(range(4), repeat=2)), 2)
        return self.case(grid_of(4, [*snake(rng, 4), *free]))

    def sized(self, size: int) -> Case:
        return self.large(Random(0), size=round(size**0.5) + 2)[0]

    @check()
    def snakes(self, rng: Random) -> list[Case]:
        """Winding paths, that need all eight directions, are followed"""
        paths: list[list[Cell]] = []
        while len({direction(a, b) for p in paths for a, b in pairwise(p)}) < 8:
            paths.append(snake(rng, 9))
        return [self.case(grid_of(9, path)) for path in paths]

    @cached_property
    def traps(self) -> list[Case]:
        return self.every_way_round(self.drawn(*TRAPS))

    @cached_property
    def zigzag(self) -> Case:
        """It passes (1, 11) and (11, 1), which look alike if the digits are run together."""
        diagonal = [(r, 12 - r) for r in range(1, 12)]
        ends = [(0, c) for c in range(11)] + [(12, c) for c in range(2, 13)]
        return self.case(grid_of(13, diagonal + ends))

    @check(weight=2)
    def fields(self, rng: Random) -> list[Case]:
        """Of several paths, the shortest counts"""
        shapes = [(1, 0), (2, 2), (3, 5), (4, 8), (5, 11)] * 25
        return [*(self.scattered(rng, *shape) for shape in shapes), *self.traps, self.zigzag]

    @check(speed=True, twin=False)
    def large(self, rng: Random, size: int = 50) -> list[Case]:
        """A grid of 50 by 50, with a wall across it, is searched in time"""
        wall, gap = size // 2 + rng.randrange(-5, 6), rng.randrange(4)
        field = {(r, c) for r, c in product(range(size), repeat=2) if r != wall}
        grids = (grid_of(size, field | extra) for extra in ({(wall, gap)}, set()))
        return [self.case(grid, about=f"a grid of {size} by {size}") for grid in grids]

    @cached_property
    def examples(self) -> Sequence[Case]:
        pictures = ".. ..", ".# #.", "... ##. ##.", "... ### ...", "#. ..", ".. .#", ".", "#"
        slanting = self.drawn("...# ##.# #.## #...")  # It needs only the other diagonal.
        return [*self.drawn(*pictures), *slanting, *self.probes.loops, *self.traps, self.zigzag]

    def unseen(self, rng: Random) -> Sequence[Case]:
        short, long = snake(rng, 4), snake(rng, 7)
        while len(long) <= max(7, len(short)):
            long = snake(rng, 7)
        grids = grid_of(4, short), grid_of(7, long[:3] + long[4:]), grid_of(7, long)
        return list(map(self.case, grids))

    @cached_property
    def showcase(self) -> Case:
        return self.drawn("..#.. ..#.. ..##. #...# ###..")[0]


SHORTEST_CLEAR_PATH: ShortestClearPath = ShortestClearPath()
