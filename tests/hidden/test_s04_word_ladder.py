import pytest

import hidden_suites
from rules import suites
from rules.s04_word_ladder import LADDER_LENGTH


def test_tangles(ladder_length, seed):
    """Random small dictionaries give the right length"""
    ladder_length.passes(hidden_suites.tangles(LADDER_LENGTH, seed))


def test_near_misses(ladder_length, seed):
    """The shortest ladder wins, whatever the letters and the order of the list"""
    ladder_length.passes(hidden_suites.near_misses(LADDER_LENGTH, seed))


def test_long(ladder_length, seed):
    """Long words and long ladders give the right length"""
    ladder_length.passes(hidden_suites.long_words_and_ladders(LADDER_LENGTH, seed))


@pytest.mark.speed
def test_largest(ladder_length):
    """Dictionaries of up to 100,000 words are searched in time"""
    ladder_length.passes(suites.sparse, hidden_suites.largest)


@pytest.mark.speed
def test_crowded_and_real(ladder_length):
    """A very crowded dictionary, and real English words, are searched in time"""
    ladder_length.passes(suites.crowded, hidden_suites.real)
