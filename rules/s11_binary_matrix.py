from ast import literal_eval
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import pairwise, product, starmap
from random import Random
from typing import Any

from grader.steps import Args, Case, Evidence, Mistake, Problem, SearchRules, Sketch, Stage, check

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


def direction(a: Cell, b: Cell) -> Cell:
    return b[0] - a[0], b[1] - a[1]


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


def _ignores_corner(evidence: Evidence[Any], corner: int) -> bool:
    failure = evidence.failure
    return (
        failure.case.args[0][corner][corner] == 1
        and evidence.rules.size(failure.answer) is not None
        and evidence.right([*evidence.rules.probes.chains, *evidence.rules.probes.lonely])
    )


def _missed_move(evidence: Evidence[Any]) -> Cell | None:
    """A direction that is missed here, and on every winding path that needs it."""
    if not (evidence.wrong_move and evidence.moved("missed")):
        return None
    rules, way = evidence.rules, direction(*map(literal_eval, evidence.wrong_move.nodes[::-1]))
    routes = ((case, pairwise(rules.problem(*case.args).route())) for case in rules.winding)
    needing = [case for case, moves in routes if way in starmap(direction, moves)]
    moves_at_all = len(evidence.recorded(evidence.lab.probe(rules.examples[2])).takes) > 1
    return way if moves_at_all and all(map(rules.gave_up, evidence.attempts(needing))) else None


class ShortestClearPath(SearchRules):
    unit, counts_start, nothing, noun = "cells", True, -1, "clear path"
    own_mistakes = [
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

    def why_not(self, *args: Any) -> str:
        [grid] = args
        return "a corner is blocked" if grid[0][0] or grid[-1][-1] else super().why_not()

    def why_illegal(self, name: str, *args: Any) -> str:
        kinds = {
            **dict.fromkeys(cells_of(args[0], 0), ""),
            **dict.fromkeys(cells_of(args[0], 1), "is blocked"),
        }
        return kinds.get(literal_eval(name), "is outside the grid")

    def sized(self, size: int) -> Case:
        return self.large(Random(0), size=round(size**0.5) + 2)[0]

    def drawn(self, *pictures: str) -> list[Case]:
        """Grids from pictures such as ".# #.", where a space ends a row and # is blocked."""
        return [self.case([[int(x == "#") for x in row] for row in p.split()]) for p in pictures]

    def scattered(self, rng: Random, size: int, free: int) -> Case:
        cells = rng.sample(list(product(range(size), repeat=2)), free)
        corners = [(x, x) for x in (0, size - 1) if rng.random() < 0.9]
        return self.case(grid_of(size, cells + corners))

    @check()
    def snakes(self, rng: Random) -> list[Case]:
        """Winding paths, that need all eight directions, are followed"""
        paths: list[list[Cell]] = []
        while len({direction(a, b) for p in paths for a, b in pairwise(p)}) < 8:
            paths.append(snake(rng, 9))
        return [self.case(grid_of(9, path)) for path in paths]

    @cached_property
    def winding(self) -> list[Case]:
        return self.snakes(Random(1))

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

    @check(weight=2)
    def fields(self, rng: Random) -> list[Case]:
        """Of several paths, the shortest counts"""
        shapes = [(1, 0), (2, 2), (3, 5), (4, 8), (5, 11)] * 25
        return [*(self.scattered(rng, *shape) for shape in shapes), *self.traps, self.zigzag]

    @check(speed=True, twin=False)
    def large(self, rng: Random, size: int = 50, seconds: float | None = None) -> list[Case]:
        """A grid of 50 by 50, with a wall across it, is searched in time"""
        wall, gap = size // 2 + rng.randrange(-5, 6), rng.randrange(4)
        field = {(r, c) for r, c in product(range(size), repeat=2) if r != wall}
        grids = (grid_of(size, field | extra) for extra in ({(wall, gap)}, set()))
        return [
            self.case(grid, seconds=seconds, about=f"a grid of {size} by {size}") for grid in grids
        ]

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
        places = {str(cell): (cell[1], cell[0]) for cell in cells_of(case.args[0], 0)}
        walls = [(c, r) for r, c in cells_of(case.args[0], 1)]
        return super().stage(case, answer)._replace(start="(0, 0)", places=places, walls=walls)


SHORTEST_CLEAR_PATH: ShortestClearPath = ShortestClearPath()
