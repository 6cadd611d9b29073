import pytest

from rules import suites
from rules.s05_bidirectional import MEET_IN_THE_MIDDLE as RULES
from rules.s05_bidirectional import cut_off, far_apart


def test_counts_words(meet_in_the_middle):
    """The answer counts a ladder's words, whether that is odd or even"""
    meet_in_the_middle.passes(suites.first_ladders(RULES))


def test_no_ladder(meet_in_the_middle):
    """Searches that never meet give 0"""
    meet_in_the_middle.passes(suites.no_ladders(RULES))


def test_shortest_wins(meet_in_the_middle):
    """The searches meet on the shortest ladder"""
    meet_in_the_middle.passes(suites.shortest_wins(RULES))


@pytest.mark.speed
def test_far_apart(meet_in_the_middle):
    """Ends far apart in a huge graph are joined within 10,000 calls to neighbours"""
    meet_in_the_middle.passes(far_apart)


@pytest.mark.speed
def test_cut_off(meet_in_the_middle):
    """The search stops when either side runs out of words"""
    meet_in_the_middle.passes(cut_off)
