import pytest

from rules import suites
from rules.s04_word_ladder import LADDER_LENGTH


def test_counts_words(ladder_length):
    """A ladder's length counts its words"""
    ladder_length.passes(suites.first_ladders(LADDER_LENGTH))


def test_no_ladder(ladder_length):
    """With no ladder, or an end word that is not listed, the answer is 0"""
    ladder_length.passes(suites.no_ladders(LADDER_LENGTH))


def test_begin_listed_or_not(ladder_length):
    """The first word may be listed or not"""
    ladder_length.passes(suites.listed_or_not(LADDER_LENGTH))


def test_letters_and_positions(ladder_length):
    """Any one letter may change, to any other"""
    ladder_length.passes(suites.letters_and_positions(LADDER_LENGTH))


def test_shortest_wins(ladder_length):
    """Of several ladders, the shortest counts"""
    ladder_length.passes(suites.shortest_wins(LADDER_LENGTH))


@pytest.mark.speed
def test_sparse(ladder_length):
    """A long ladder among hundreds of words is found in time"""
    ladder_length.passes(suites.sparse)


@pytest.mark.speed
def test_crowded(ladder_length):
    """Words with dozens of neighbours each are searched in time"""
    ladder_length.passes(suites.crowded)
