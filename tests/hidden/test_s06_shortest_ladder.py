import pytest

import hidden_suites
from rules import suites
from rules.s06_shortest_ladder import SHORTEST_LADDER


def test_tangles(shortest_ladder, seed):
    """Random small dictionaries give a shortest ladder"""
    shortest_ladder.passes(hidden_suites.tangles(SHORTEST_LADDER, seed))


def test_near_misses(shortest_ladder, seed):
    """The shortest ladder wins, whatever the letters and the order of the list"""
    shortest_ladder.passes(hidden_suites.near_misses(SHORTEST_LADDER, seed))


def test_long(shortest_ladder, seed):
    """Long words and long ladders come back whole"""
    shortest_ladder.passes(hidden_suites.long_words_and_ladders(SHORTEST_LADDER, seed))


@pytest.mark.speed
def test_large(shortest_ladder):
    """Crowded, real and 100,000-word dictionaries are searched in time"""
    shortest_ladder.passes(suites.crowded, hidden_suites.real, hidden_suites.largest)
