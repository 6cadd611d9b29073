from functools import cache
from random import Random

import pytest

from rules.s11_binary_matrix import SHORTEST_CLEAR_PATH as RULES


@cache
def fields(seed):
    rng = Random(seed)
    return [
        RULES.scattered(rng, *shape) for shape in [(1, 0), (2, 2), (3, 5), (4, 8), (5, 11)] * 25
    ]


@pytest.mark.weight(2)
def test_random_grids(shortest_clear_path, seed):
    """Random grids give the right number"""
    shortest_clear_path.passes([*fields(seed), *RULES.traps])


@cache
def snakes(seed):
    return RULES.snakes(Random(seed))


def test_winding_paths(shortest_clear_path, seed):
    """Paths that double back are followed"""
    shortest_clear_path.passes(snakes(seed))


def large(rules, rng):
    return [*rules.large(rng, size=50), rules.large(rng, size=200)[0]]


@pytest.mark.speed
def test_largest_grid(shortest_clear_path):
    """A grid of 200 by 200 is searched in time"""
    shortest_clear_path.passes(large)
