import pytest

from rules import suites
from rules.s08_all_ladders import ALL_LADDERS, APART, CUBE, JOINING, WITH_DETOUR


def test_every_ladder(all_ladders):
    """Every shortest ladder is there, once"""
    all_ladders.passes(
        [*suites.first_ladders(ALL_LADDERS), *ALL_LADDERS.probe(APART, JOINING, CUBE)]
    )


def test_no_ladder(all_ladders):
    """With no ladder, or an end word that is not listed, the answer is []"""
    all_ladders.passes(suites.no_ladders(ALL_LADDERS))


def test_listing_and_letters(all_ladders):
    """Any one letter may change, and the first word may be listed or not"""
    all_ladders.passes(
        [*suites.listed_or_not(ALL_LADDERS), *suites.letters_and_positions(ALL_LADDERS)]
    )


def test_only_shortest(all_ladders):
    """No longer ladder is there"""
    all_ladders.passes([*ALL_LADDERS.probe(WITH_DETOUR), *suites.shortest_wins(ALL_LADDERS)])


@pytest.mark.speed
def test_dead_ends(all_ladders):
    """Dead ends with many routes into them cost little time"""
    all_ladders.passes(type(ALL_LADDERS).diamonds)


@pytest.mark.speed
def test_crowded(all_ladders):
    """Words with dozens of neighbours each are searched in time"""
    all_ladders.passes(suites.crowded)
