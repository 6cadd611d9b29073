from string import ascii_lowercase

import pytest

from rules.puzzles import changed
from rules.s01_neighbours import NEIGHBOURS, ONE_APART

among = NEIGHBOURS.among


def pairs(text):
    return [ONE_APART.case(*pair.split("/")) for pair in text.split()]


def test_one_difference(one_apart):
    """one_apart is true for exactly one difference, wherever it is"""
    one_apart.passes(pairs("cat/cot cat/bat cat/cab cat/dog cat/cog cat/cat a/b see/set"))


def test_order_and_length(one_apart):
    """one_apart minds the order of the letters, and the words' lengths"""
    one_apart.passes(pairs("cat/act cat/tab cat/cats cat/cots cots/cat cat/at tot/too"))


def test_finds_neighbours(neighbours):
    """neighbours finds the listed words that are one apart, and not the word itself"""
    neighbours.passes([*NEIGHBOURS.examples, among("cat", []), among("see", ["set", "bee", "see"])])


def test_every_letter_and_position(neighbours):
    """neighbours tries every letter in every position"""
    neighbours.passes(
        among(word, [changed(word, i, letter) for letter in ascii_lowercase])
        for word in ("cat", "stone")
        for i in range(len(word))
    )


@pytest.mark.speed
def test_large_dictionary(neighbours):
    """neighbours stays quick when the dictionary is large"""
    neighbours.passes(large)


def large(rules, rng):
    return [rules.large(rng, size=10_000, calls=50)]
