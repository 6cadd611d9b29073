from functools import cache
from random import Random

import pytest

from rules import suites
from rules.s05_bidirectional import MEET_IN_THE_MIDDLE as RULES


def test_counts_words(meet_in_the_middle):
    """The answer counts a ladder's words, whether that is odd or even"""
    meet_in_the_middle.passes(suites.first_ladders(RULES))


def test_no_ladder(meet_in_the_middle):
    """Searches that never meet give 0"""
    meet_in_the_middle.passes(suites.no_ladders(RULES))


def test_shortest_wins(meet_in_the_middle):
    """The searches meet on the shortest ladder"""
    meet_in_the_middle.passes(suites.shortest_wins(RULES))


@cache
def far_apart(seed):
    return [RULES.far_apart(Random(seed)), RULES.many_routes(Random(seed))]


@pytest.mark.speed
@pytest.mark.weight(5)
def test_far_apart(meet_in_the_middle, seed):
    """Ends far apart in a huge graph are joined within 10,000 calls to neighbours"""
    meet_in_the_middle.passes(far_apart(seed))


@cache
def cut_off(seed):
    return [*RULES.cut_off(Random(seed)), RULES.far_apart(Random(seed))]


@pytest.mark.speed
@pytest.mark.weight(4)
def test_cut_off(meet_in_the_middle, seed):
    """The search stops when either side runs out of words"""
    meet_in_the_middle.passes(cut_off(seed))
