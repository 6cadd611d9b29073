from random import Random

import pytest

import hidden_suites
from rules import puzzles, suites
from rules.s08_all_ladders import ALL_LADDERS, APART, CUBE, JOINING


def test_tangles(all_ladders, seed):
    """Random small dictionaries give every shortest ladder"""
    all_ladders.passes(hidden_suites.tangles(ALL_LADDERS, seed))


def test_shared_words(all_ladders, seed):
    """Ladders that share words all count, whatever the order of the list"""
    all_ladders.passes(
        ALL_LADDERS.cases(puzzles.variations([APART, JOINING, CUBE], 4, Random(seed)))
    )


def test_long(all_ladders, seed):
    """Long words and long ladders come back whole"""
    all_ladders.passes(hidden_suites.long_words_and_ladders(ALL_LADDERS, seed))


@pytest.mark.speed
def test_large(all_ladders):
    """Crowded, real and 100,000-word dictionaries are searched in time"""
    all_ladders.passes(suites.crowded, hidden_suites.real, hidden_suites.largest)


@pytest.mark.speed
def test_dead_ends(all_ladders):
    """Other dead ends with many routes into them cost little time"""
    all_ladders.passes(type(ALL_LADDERS).diamonds)
