import pytest

import hidden_ladders
from grader.steps import ladder_suites


def test_tangles(ladder_length):
    """Random small dictionaries give the right length"""
    ladder_length.passes(hidden_ladders.tangles)


def test_near_misses(ladder_length):
    """The shortest ladder wins, whatever the letters and the order of the list"""
    ladder_length.passes(hidden_ladders.near_misses)


def test_long(ladder_length):
    """Long words and long ladders give the right length"""
    ladder_length.passes(hidden_ladders.long_words_and_ladders)


@pytest.mark.speed
def test_largest(ladder_length):
    """Dictionaries of up to 100,000 words are searched in time"""
    ladder_length.passes(ladder_suites.sparse, hidden_ladders.largest)


@pytest.mark.speed
def test_crowded_and_real(ladder_length):
    """A very crowded dictionary, and real English words, are searched in time"""
    ladder_length.passes(hidden_ladders.crowded_and_real)
