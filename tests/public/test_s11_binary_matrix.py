from functools import cache
from random import Random

import pytest

from rules.s11_binary_matrix import SHORTEST_CLEAR_PATH as RULES


def test_counts_cells(shortest_clear_path):
    """The answer counts cells, even in a grid of one"""
    shortest_clear_path.passes([*RULES.drawn(".. ..", "... ##. ##.", "."), *RULES.probes.forks])


@cache
def snakes():
    return RULES.snakes(Random(0))


def test_eight_directions(shortest_clear_path):
    """A move may go in any of the eight directions, but not off the edge"""
    shortest_clear_path.passes(
        [*RULES.probes.chains, *RULES.drawn(".#. .#. .#.", "... ### ..."), *snakes(), RULES.zigzag]
    )


def test_impossible(shortest_clear_path):
    """A blocked corner, or a wall, gives -1"""
    shortest_clear_path.passes(
        [*RULES.drawn("#. ..", ".. .#", "#", ".## ### ##."), *RULES.probes.loops]
    )


@cache
def fields():
    rng = Random(0)
    return [RULES.scattered(rng, 4, 8) for _ in range(40)]


def test_shortest_wins(shortest_clear_path):
    """Of several paths, the shortest counts"""
    shortest_clear_path.passes([*fields(), *RULES.traps])


def large(rules, rng):
    return rules.large(rng, size=50)


@pytest.mark.speed
def test_large_grid(shortest_clear_path):
    """A grid of 50 by 50 is searched in time"""
    shortest_clear_path.passes(large)
