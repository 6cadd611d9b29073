import pytest

import hidden_ladders


def random_graphs(rules, rng):
    shapes = [(size, extra) for size in range(2, 13) for extra in (0, 1, 3)]
    return [rules.labelled(rng, *shape) for shape in shapes]


def test_random_graphs(meet_in_the_middle):
    """Random graphs give the right length"""
    meet_in_the_middle.passes(random_graphs, hidden_ladders.tangles)


def test_near_misses(meet_in_the_middle):
    """The shortest ladder wins, whatever the order of the neighbours"""
    meet_in_the_middle.passes(hidden_ladders.near_misses)


def huge(rules, rng):
    return [rules.far_apart(rng, depths) for depths in [(5, 6), (6, 3), (3, rng.randrange(2, 6))]]


@pytest.mark.speed
@pytest.mark.weight(5)
def test_huge_graphs(meet_in_the_middle):
    """Huge graphs are crossed within the limit, wherever the two sides meet"""
    meet_in_the_middle.passes(huge)
