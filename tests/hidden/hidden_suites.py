"""The hidden cases that every step with a word list is checked on, generated from the seed."""

from functools import cache
from random import Random
from string import ascii_lowercase

from rules import puzzles


@cache
def tangles(rules, seed):
    rng = Random(seed)
    return rules.cases(puzzles.disguised(puzzles.tangle(rng), rng) for _ in range(50))


@cache
def near_misses(rules, seed):
    rng = Random(seed)
    rings = puzzles.variations(puzzles.RINGS[:1], 6, rng)
    return rules.cases([*rings, *puzzles.near_misses(rng, 20)])


@cache
def long_words_and_ladders(rules, seed):
    """Between them, the ladders need every letter, and every position of a ten-letter word."""
    rng = Random(seed)
    shapes = [puzzles.chain(rng.randrange(35, 50), 2), puzzles.chain(rng.randrange(12, 30), 10)]
    shapes += [puzzles.broken_chain(rng.randrange(20, 30), 4), puzzles.chain(2, 1)]
    begin, *words = puzzles.staircase(51, 2, "".join(rng.sample(ascii_lowercase, 26)))
    return rules.cases(
        [*puzzles.variations(shapes, 2, rng), puzzles.Puzzle(begin, words[-1], words)]
    )


def largest(rules, rng):
    return rules.sparse(rng, size=100_000, rungs=60)[:1]


def real(rules, rng):
    return [*rules.crowded(rng, width=6, depth=10), *rules.real(rng)]
