import pytest

from rules import suites
from rules.s06_shortest_ladder import SHORTEST_LADDER


def test_ladder(shortest_ladder):
    """The ladder runs from the first word to the last, one change a rung"""
    shortest_ladder.passes(suites.first_ladders(SHORTEST_LADDER))


def test_no_ladder(shortest_ladder):
    """With no ladder, or an end word that is not listed, the answer is []"""
    shortest_ladder.passes(suites.no_ladders(SHORTEST_LADDER))


def test_listing_and_letters(shortest_ladder):
    """Any one letter may change, and the first word may be listed or not"""
    shortest_ladder.passes(
        [*suites.listed_or_not(SHORTEST_LADDER), *suites.letters_and_positions(SHORTEST_LADDER)]
    )


def test_shortest_wins(shortest_ladder):
    """No other ladder is shorter"""
    shortest_ladder.passes(suites.shortest_wins(SHORTEST_LADDER))


@pytest.mark.speed
def test_crowded(shortest_ladder):
    """Words with dozens of neighbours each are searched in time"""
    shortest_ladder.passes(suites.crowded)
