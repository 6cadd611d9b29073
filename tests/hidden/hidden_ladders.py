"""The hidden cases that every step with a word list is checked on, generated from the seed."""

from string import ascii_lowercase

from grader.steps import Puzzle, staircase
from rules.built_in import puzzles, suites


def tangles(rules, rng):
    """Random small dictionaries give the right answer"""
    return rules.cases(puzzles.disguised(puzzles.tangle(rng), rng) for _ in range(50))


def near_misses(rules, rng):
    """The shortest ladder wins, whatever the letters and the order of the list"""
    rings = puzzles.variations(puzzles.RINGS[:1], 6, rng)
    return rules.cases([*rings, *puzzles.near_misses(rng, 20)])


def long_words_and_ladders(rules, rng):
    """Long words and long ladders give the right answer"""
    # Between them, the ladders need every letter, and every position of a word of 16.
    shapes = [puzzles.chain(rng.randrange(35, 50), 2), puzzles.chain(rng.randrange(18, 30), 16)]
    shapes += [puzzles.broken_chain(rng.randrange(20, 30), 4), puzzles.chain(2, 1)]
    begin, *words = staircase(51, 2, "".join(rng.sample(ascii_lowercase, 26)))
    return rules.cases([*puzzles.variations(shapes, 2, rng), Puzzle(begin, words[-1], words)])


def largest(rules, rng):
    """Dictionaries of up to 100,000 words are searched in time"""
    longest = rules.sparse(rng, size=1300, rungs=1050)
    return [*longest, rules.sparse(rng, size=100_000, rungs=60)[0]]


def crowded_and_real(rules, rng):
    """Very crowded dictionaries, and real English words, are searched in time"""
    two_crowds = rules.crowded(rng, width=6, depth=10)
    return [*suites.crowded(rules, rng), *two_crowds, *rules.real(rng)]


def all_large(rules, rng):
    """Crowded, real and 100,000-word dictionaries are searched in time"""
    return [*crowded_and_real(rules, rng), rules.sparse(rng, size=100_000, rungs=60)[0]]
