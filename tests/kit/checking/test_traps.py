"""The traps catch whole families of wrong guided searches, however their ties fall."""

from functools import cache
from heapq import heappop, heappush
from itertools import count, product
from math import hypot
from random import Random

import pytest

from rules.built_in import puzzles
from rules.s10_open_lock import OPEN_LOCK, START, turns
from rules.s11_binary_matrix import SHORTEST_CLEAR_PATH, around, cells_of

GUESSES = {
    "max": max,
    "sum": sum,
    "straight": lambda gaps: hypot(*gaps),
    "squared": lambda gaps: sum(gap * gap for gap in gaps),
    "first": lambda gaps: gaps[0],
    "min": min,
}
TIES = {
    "position": lambda rank, steps, age: rank,
    "last position": lambda rank, steps, age: -rank,
    "oldest": lambda rank, steps, age: age,
    "newest": lambda rank, steps, age: -age,
    "fewest steps": lambda rank, steps, age: (steps, rank),
    "most steps": lambda rank, steps, age: (-steps, rank),
}


def grids():
    for case in SHORTEST_CLEAR_PATH.traps:
        free, last = cells_of(case.args[0], 0), len(case.args[0]) - 1
        edges = {cell: around(cell, free) for cell in free}
        yield (0, 0), (last, last), edges, {(r, c): (last - r, last - c) for r, c in free}


def locks():
    for case in OPEN_LOCK.traps(Random(0)):
        dead, target = set(case.args[0]), case.args[1]
        edges, gaps, waiting = {}, {}, {START}
        while waiting:
            code = waiting.pop()
            edges[code] = [other for other in turns(code) if other not in dead]
            apart = (abs(int(a) - int(b)) for a, b in zip(code, target))
            gaps[code] = [min(gap, 10 - gap) for gap in apart]
            waiting |= {*edges[code]} - {*edges}
        yield START, target, edges, gaps


def ladders():
    for begin, end, listed in puzzles.near_misses(Random(0), 8, 8):
        words = sorted({begin, *listed})
        edges = {a: [b for b in words if sum(map(str.__ne__, a, b)) == 1] for a in words}
        yield begin, end, edges, {word: list(map(str.__ne__, word, end)) for word in words}


def search(maze, guess, weight, tie, marking):
    """Best-first on steps + weight * guess. It marks a node when that is pushed, or popped."""
    start, goal, edges, gaps = maze
    rank, age = {node: i for i, node in enumerate(sorted(edges))}, count()
    heap, marked = [(0, 0, 0, start)], {start}
    while True:
        *_, steps, node = heappop(heap)
        if node == goal:
            return steps
        marked.add(node)
        for other in edges[node]:
            if other not in marked:
                priority = steps + 1 + weight * GUESSES[guess](gaps[other])
                order = TIES[tie](rank[other], steps + 1, next(age))
                heappush(heap, (priority, order, steps + 1, other))
                if marking == "pushed":
                    marked.add(other)


@cache
def solved(mazes):
    return [(maze, search(maze, "max", 0, "oldest", "pushed")) for maze in mazes()]


def caught(mazes, *program):
    return any(search(maze, *program) != fewest for maze, fewest in solved(mazes))


# Each of these is wrong on some maze, whichever way it breaks ties.
WRONG = [
    *((grids, guess, "pushed", (1, 1.5, 2, 5)) for guess in GUESSES),
    *((grids, guess, "popped", (1.2, 1.5, 2, 5)) for guess in GUESSES),
    (grids, "sum", "popped", (0.6, 0.75, 1)),
    (grids, "straight", "popped", (0.8, 1)),
    (locks, "sum", "pushed", (1.5, 2, 5)),
    (locks, "sum", "popped", (1.5, 2, 5)),
    (locks, "straight", "popped", (2, 5)),
    (locks, "squared", "popped", (0.5, 1, 2)),
    (ladders, "sum", "pushed", (1, 1.5, 2, 5)),
    (ladders, "sum", "popped", (1.5, 2, 5)),
]


@pytest.mark.parametrize(("mazes", "guess", "marking", "weights"), WRONG)
def test_wrong_searches_are_caught(mazes, guess, marking, weights):
    programs = product([guess], weights, TIES, [marking])
    assert [program for program in programs if not caught(mazes, *program)] == []


@pytest.mark.parametrize("tie", ["position", "last position"])
def test_half_a_guess_is_caught_when_a_tie_misleads_it(tie):
    assert caught(grids, "max", 0.5, tie, "pushed")


@pytest.mark.parametrize(("mazes", "guess"), [(grids, "max"), (locks, "sum"), (ladders, "sum")])
def test_a_star_is_not_caught(mazes, guess):
    assert [tie for tie in TIES if caught(mazes, guess, 1, tie, "popped")] == []
