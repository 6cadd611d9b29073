"""The hidden cases that every step with a word list is checked on, generated from the seed."""

from string import ascii_lowercase

from grader.steps import ladder_suites, puzzles


def tangles(rules, rng):
    return rules.cases(puzzles.disguised(puzzles.tangle(rng), rng) for _ in range(50))


def near_misses(rules, rng):
    rings = puzzles.variations(puzzles.RINGS[:1], 6, rng)
    return rules.cases([*rings, *puzzles.near_misses(rng, 20)])


def long_words_and_ladders(rules, rng):
    """Between them, the ladders need every letter, and every position of a ten-letter word."""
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


def crowded_and_real(rules, rng):
    return [*ladder_suites.crowded(rules, rng), *real(rules, rng)]
