import pytest

import hidden_ladders


def test_tangles(shortest_ladder):
    """Random small dictionaries give a shortest ladder"""
    shortest_ladder.passes(hidden_ladders.tangles)


def test_near_misses(shortest_ladder):
    """The shortest ladder wins, whatever the letters and the order of the list"""
    shortest_ladder.passes(hidden_ladders.near_misses)


def test_long(shortest_ladder):
    """Long words and long ladders come back whole"""
    shortest_ladder.passes(hidden_ladders.long_words_and_ladders)


@pytest.mark.speed
def test_large(shortest_ladder):
    """Crowded, real and 100,000-word dictionaries are searched in time"""
    shortest_ladder.passes(hidden_ladders.crowded_and_real, hidden_ladders.largest)
