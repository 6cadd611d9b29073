from functools import cache
from random import Random

import pytest

from rules import graphs
from rules.dictionaries import random_words
from rules.s03_visited import DISTANCES


@cache
def random_graphs(seed, once=False):
    rng = Random(seed)
    shapes = [(size, extra) for size in range(3, 11) for extra in (1, 2, 4)]
    return [DISTANCES.graph(graphs.random_graph(rng, *shape), once=once) for shape in shapes]


def test_random_graphs(distances, seed):
    """Distances are right on random graphs"""
    distances.passes(random_graphs(seed))


@cache
def rings(seed):
    rng = Random(seed)
    circles = [random_words(rng, size, 4) for size in (7, 12, rng.randrange(30, 40))]
    return [DISTANCES.graph(graphs.linked(zip(c, c[1:] + c[:1]))) for c in circles]


def test_rings(distances, seed):
    """Distances are right both ways round a long cycle"""
    distances.passes(rings(seed))


@pytest.mark.speed
@pytest.mark.weight(2)
def test_random_graphs_once(distances, seed):
    """No word is expanded twice on random graphs"""
    distances.passes(random_graphs(seed, once=True))


def large(rules, rng):
    return [rules.large(rng)]


@pytest.mark.speed
def test_large_graph(distances):
    """Hundreds of words on one level are searched in time"""
    distances.passes(large)
