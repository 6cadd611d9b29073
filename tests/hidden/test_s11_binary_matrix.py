import pytest


def large(rules, rng):
    return [*rules.large(rng), rules.large(rng, size=200)[0]]


@pytest.mark.speed
def test_largest_grid(shortest_clear_path):
    """A grid of 200 by 200 is searched in time"""
    shortest_clear_path.passes(large)
