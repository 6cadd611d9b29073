import pytest

from grader.steps import graphs
from grader.steps.dictionaries import random_words


def random_graphs(rules, rng, once=False):
    shapes = [(size, extra) for size in range(3, 11) for extra in (1, 2, 4)]
    return [rules.graph(graphs.random_graph(rng, *shape), once=once) for shape in shapes]


def each_word_once(rules, rng):
    return random_graphs(rules, rng, once=True)


def test_random_graphs(distances):
    """Distances are right on random graphs"""
    distances.passes(random_graphs)


def rings(rules, rng):
    circles = [random_words(rng, size, 4) for size in (7, 12, rng.randrange(30, 40))]
    return [rules.graph(graphs.linked(zip(c, c[1:] + c[:1]))) for c in circles]


def test_rings(distances):
    """Distances are right both ways round a long cycle"""
    distances.passes(rings)


@pytest.mark.speed
@pytest.mark.weight(2)
def test_random_graphs_once(distances):
    """No word is expanded twice on random graphs"""
    distances.passes(each_word_once)
