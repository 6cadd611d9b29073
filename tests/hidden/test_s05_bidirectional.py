from functools import cache
from random import Random

import pytest

import hidden_suites
from rules.s05_bidirectional import MEET_IN_THE_MIDDLE as RULES
from rules.s05_bidirectional import cut_off, far_apart


@cache
def random_graphs(seed):
    rng = Random(seed)
    shapes = [(size, extra) for size in range(2, 13) for extra in (0, 1, 3)]
    return [RULES.labelled(rng, *shape) for shape in shapes]


def test_random_graphs(meet_in_the_middle, seed):
    """Random graphs give the right length"""
    meet_in_the_middle.passes([*random_graphs(seed), *hidden_suites.tangles(RULES, seed)])


def test_near_misses(meet_in_the_middle, seed):
    """The shortest ladder wins, whatever the order of the neighbours"""
    meet_in_the_middle.passes(hidden_suites.near_misses(RULES, seed))


@cache
def huge(seed):
    rng = Random(seed)
    return [RULES.far_apart(rng, depths) for depths in [(5, 6), (6, 3), (3, rng.randrange(2, 6))]]


@pytest.mark.speed
@pytest.mark.weight(5)
def test_huge_graphs(meet_in_the_middle, seed):
    """Huge graphs are crossed within the limit, wherever the two sides meet"""
    meet_in_the_middle.passes(huge(seed))


@pytest.mark.speed
@pytest.mark.weight(5)
def test_far_apart(meet_in_the_middle):
    """Other ends far apart are joined within the limit, even by many routes"""
    meet_in_the_middle.passes(far_apart)


@pytest.mark.speed
@pytest.mark.weight(4)
def test_cut_off(meet_in_the_middle):
    """The search stops when either side runs out of words, in other graphs too"""
    meet_in_the_middle.passes(cut_off)
