"""The cases that every step with a word list is checked on. Each is built once a process."""

from functools import cache
from random import Random
from string import ascii_lowercase

from grader.checks.rules import Case
from rules import puzzles
from rules.ladders import EXAMPLES, HIT_TO_COG, LadderRules
from rules.puzzles import puzzle


@cache
def first_ladders(rules: LadderRules) -> list[Case]:
    return rules.cases([*EXAMPLES[:2], HIT_TO_COG, *puzzles.CHAINS, *puzzles.FORKS])


@cache
def no_ladders(rules: LadderRules) -> list[Case]:
    # The same ends and as many words, for code that remembers answers by too little.
    twins = puzzle("cat", "cog", "cot cog"), puzzle("cat", "cog", "dot cog")
    return rules.cases(
        [*twins, *EXAMPLES[2:4], *puzzles.UNLISTED_ENDS, *puzzles.LONELY, *puzzles.LOOPS]
    )


@cache
def listed_or_not(rules: LadderRules) -> list[Case]:
    unlisted = [puzzle("cat", "cog", "cot cog"), HIT_TO_COG, *puzzles.CHAINS]
    return rules.cases([*unlisted, *map(puzzles.listing_begin, unlisted)])


@cache
def letters_and_positions(rules: LadderRules) -> list[Case]:
    positions = [puzzles.needing_position(i, length) for length in (1, 3, 5) for i in range(length)]
    letters = map(puzzles.needing_letter, ascii_lowercase)
    return rules.cases([*positions, *letters, *puzzles.LOOK_ALIKES, puzzle("aa", "zb", "zb")])


@cache
def shortest_wins(rules: LadderRules) -> list[Case]:
    return rules.cases([*puzzles.RINGS, *puzzles.near_misses(Random(0), 8, 8)])


def sparse(rules: LadderRules, rng: Random) -> list[Case]:
    return rules.sparse(rng, size=600, rungs=250)


def crowded(rules: LadderRules, rng: Random) -> list[Case]:
    """The cheapest first, so that slow code is stopped at the lowest limit."""
    return [*rules.diamonds(rng), *rules.packed(rng, width=10)]
