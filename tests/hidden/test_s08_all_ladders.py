import pytest

import hidden_ladders
from grader.steps import puzzles
from rules.s08_all_ladders import APART, CUBE, JOINING


def shared_words(rules, rng):
    return rules.cases(puzzles.variations([APART, JOINING, CUBE], 4, rng))


def test_tangles(all_ladders):
    """Random small dictionaries give every shortest ladder"""
    all_ladders.passes(hidden_ladders.tangles)


def test_shared_words(all_ladders):
    """Ladders that share words all count, whatever the order of the list"""
    all_ladders.passes(shared_words)


def test_long(all_ladders):
    """Long words and long ladders come back whole"""
    all_ladders.passes(hidden_ladders.long_words_and_ladders)


@pytest.mark.speed
def test_large(all_ladders):
    """Crowded, real and 100,000-word dictionaries are searched in time"""
    all_ladders.passes(hidden_ladders.crowded_and_real, hidden_ladders.largest)
