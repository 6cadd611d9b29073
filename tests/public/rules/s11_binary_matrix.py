from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import pairwise, product
from random import Random
from typing import Any

from grader.checks.evidence import Evidence
from grader.checks.oracle import Search
from grader.checks.rules import Args, Case, Mistake
from grader.checks.stage import Stage
from rules.route_mistakes import NEAR_MISS, ROUTE_MISTAKES
from rules.routes import Probes, RouteRules
from rules.slow_mistakes import LATE_MARKING, LIST_LOOKUP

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


def around(cell: Cell, free: Collection[Cell]) -> list[Cell]:
    block = product(*(range(x - 1, x + 2) for x in cell))
    return [other for other in block if other in free and other != cell]


def cells_of(grid: Grid, value: int) -> set[Cell]:
    return {(r, c) for r, row in enumerate(grid) for c, found in enumerate(row) if found == value}


def grid_of(size: int, free: Collection[Cell]) -> Grid:
    return [[int((r, c) not in free) for c in range(size)] for r in range(size)]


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


def _ignores_corner(evidence: Evidence, corner: int) -> bool:
    failure = evidence.failure
    return (
        failure.case.args[0][corner][corner] == 1
        and SHORTEST_CLEAR_PATH.size(failure.answer) is not None
        and evidence.right([*SHORTEST_CLEAR_PATH.probes.chains, *SHORTEST_CLEAR_PATH.probes.lonely])
    )


def _no_diagonals(evidence: Evidence) -> bool:
    attempts = evidence.attempts(SHORTEST_CLEAR_PATH.examples[:2])
    return [attempt.answer for attempt in attempts] == [3, -1]


class ShortestClearPath(RouteRules):
    nothing = -1
    unit = "cells"
    noun = "clear path"
    mistakes = [
        Mistake(None, _no_diagonals, "A move may be diagonal too: a cell has eight neighbours."),
        *ROUTE_MISTAKES,
        Mistake(None, lambda e: _ignores_corner(e, 0), "The first cell may be blocked itself."),
        Mistake(None, lambda e: _ignores_corner(e, -1), "The last cell may be blocked itself."),
        Mistake(
            None,
            lambda e: (
                e.failure.case.args == ([[0]],) and e.right(SHORTEST_CLEAR_PATH.probes.chains)
            ),
            "In a grid of one cell the start is the goal, and the path has that one cell.",
        ),
        Mistake(
            None,
            lambda e: e.failure.raised("IndexError"),
            "A cell on the edge has neighbours outside the grid. Test the row and the column "
            "before you look; and beware that Python takes -1 for the last one.",
        ),
        NEAR_MISS,
        LATE_MARKING,
        LIST_LOOKUP,
    ]

    def route(self, *args: Any) -> Sequence[object]:
        free, last = cells_of(args[0], 0), len(args[0]) - 1
        return Search(lambda cell: around(cell, free), free & {(0, 0)}).route((last, last))

    def why_not(self, *args: Any) -> str:
        [grid] = args
        return "a corner is blocked" if grid[0][0] or grid[-1][-1] else super().why_not()

    def drawn(self, *pictures: str) -> list[Case]:
        """Grids from pictures such as ".# #.", where a space ends a row and # is blocked."""
        return [self.case([[int(x == "#") for x in row] for row in p.split()]) for p in pictures]

    def scattered(self, rng: Random, size: int, free: int) -> Case:
        cells = rng.sample(list(product(range(size), repeat=2)), free)
        corners = [(x, x) for x in (0, size - 1) if rng.random() < 0.9]
        return self.case(grid_of(size, cells + corners))

    def snakes(self, rng: Random) -> list[Case]:
        """Winding paths that need all eight directions between them."""
        paths: list[list[Cell]] = []
        while len({(b[0] - a[0], b[1] - a[1]) for p in paths for a, b in pairwise(p)}) < 8:
            paths.append(snake(rng, 9))
        return [self.case(grid_of(9, path)) for path in paths]

    @cached_property
    def traps(self) -> list[Case]:
        """Each one also mirrored and walked backwards, so that ties fall every way."""
        grids: list[Grid] = [case.args[0] for case in self.drawn(*TRAPS)]
        grids += [list(map(list, zip(*grid))) for grid in grids]
        grids += [[row[::-1] for row in grid[::-1]] for grid in grids]
        return list(map(self.case, grids))

    @cached_property
    def zigzag(self) -> Case:
        """It passes (1, 11) and (11, 1), which look alike if the digits are run together."""
        diagonal = [(r, 12 - r) for r in range(1, 12)]
        ends = [(0, c) for c in range(11)] + [(12, c) for c in range(2, 13)]
        return self.case(grid_of(13, diagonal + ends))

    def large(self, rng: Random, size: int, seconds: float | None = None) -> list[Case]:
        """An open field with a wall across it: with a gap at its far end, and with none."""
        wall, gap = size // 2 + rng.randrange(-5, 6), rng.randrange(4)
        field = {(r, c) for r, c in product(range(size), repeat=2) if r != wall}
        grids = (grid_of(size, field | extra) for extra in ({(wall, gap)}, set()))
        return [
            self.case(grid, seconds=seconds, about=f"a grid of {size} by {size}") for grid in grids
        ]

    @cached_property
    def probes(self) -> Probes:
        rng = Random(0)
        fields = (self.scattered(rng, 6, 24) for _ in range(30))
        return Probes(
            chains=[self.case(grid_of(n, [(i, i) for i in range(n)])) for n in (2, 3, 4)],
            forks=self.drawn(".###. #.#.# ##.## #.#.# .###."),
            rings=[case for case in fields if case.expected > 0],
            lonely=self.drawn(".## ### ##."),
            loops=self.drawn("...## ##### ##### ##### ##..."),
        )

    @cached_property
    def multiplying_routes(self) -> Sequence[Case]:
        return [self.case([[0] * size for _ in range(size)]) for size in (7, 5)]

    @cached_property
    def examples(self) -> Sequence[Case]:
        pictures = ".. ..", ".# #.", "... ##. ##.", "... ### ...", "#. ..", ".. .#", ".", "#"
        return [*self.drawn(*pictures), *self.probes.loops, *self.traps, self.zigzag]

    def unseen(self, rng: Random) -> Sequence[Case]:
        short, long = snake(rng, 4), snake(rng, 7)
        while len(long) <= max(7, len(short)):
            long = snake(rng, 7)
        grids = grid_of(4, short), grid_of(7, long[:3] + long[4:]), grid_of(7, long)
        return list(map(self.case, grids))

    def smaller(self, *args: Any) -> Iterator[Args]:
        [grid] = args
        for r, c in product(range(len(grid) * (len(grid) > 1)), repeat=2):
            yield ([row[:c] + row[c + 1 :] for row in grid[:r] + grid[r + 1 :]],)
        free = cells_of(grid, 0)
        yield from ((grid_of(len(grid), free - {cell}),) for cell in sorted(free))

    @cached_property
    def showcase(self) -> Case:
        return self.drawn("..#.. ..#.. ..##. #...# ###..")[0]

    def stage(self, case: Case, answer: Any) -> Stage:
        [grid] = case.args
        free, last = cells_of(grid, 0), len(grid) - 1
        cells = {f"{r},{c}": (r, c) for r, c in sorted(free | {(0, 0), (last, last)})}

        def edges(name: str) -> list[str]:
            return [f"{r},{c}" for r, c in around(cells[name], free) if cells[name] in free]

        places = {name: (c, r) for name, (r, c) in cells.items()}
        walls = [(c, r) for r, c in sorted(cells_of(grid, 1))]
        return Stage(edges, "0,0", f"{last},{last}", places=places, walls=walls)


SHORTEST_CLEAR_PATH: ShortestClearPath = ShortestClearPath()
