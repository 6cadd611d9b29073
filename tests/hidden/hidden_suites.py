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


@cache
def largest(rules, seed):
    # The smaller one first, so that slow code is stopped at the lower limit.
    rng = Random(seed)
    return [
        *rules.sparse(rng, size=20_000, rungs=2300, seconds=5)[:1],
        *rules.sparse(rng, size=100_000, rungs=200, seconds=25)[:1],
        *rules.sparse(rng, size=5000, rungs=100, seconds=2.5)[1:],
        rules.watched,
    ]


@cache
def crowded_and_real(rules, seed):
    rng = Random(seed)
    return [
        *rules.diamonds(rng, seconds=0.4),
        *rules.crowded(rng, width=12, depth=17, seconds=2.3),
        *rules.packed(rng, width=22, seconds=3),
        *rules.real(rng, seconds=1.8),
        rules.watched,
    ]


@cache
def largest_with_a_short_ladder(rules, seed):
    """For steps that return the ladder, where a long one would punish recursion, not slowness."""
    return rules.sparse(Random(seed), size=100_000, rungs=150, seconds=25)[:1]
