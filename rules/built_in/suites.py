"""The public cases of every step that searches from one word to another."""

from collections.abc import Iterable
from random import Random
from string import ascii_lowercase
from typing import Any, Protocol

from grader.steps import Case, Puzzle, check

from . import puzzles
from .puzzles import EXAMPLES, HIT_TO_COG, puzzle


class Writer(Protocol):
    def cases(self, given: Iterable[Puzzle], **options: Any) -> list[Case]: ...


def first_ladders(rules: Writer, rng: Random) -> list[Case]:
    return rules.cases([*EXAMPLES[:2], HIT_TO_COG, *puzzles.CHAINS, *puzzles.FORKS])


def no_ladders(rules: Writer, rng: Random) -> list[Case]:
    # The same ends and as many words, for code that remembers answers by too little.
    twins = puzzle("cat", "cog", "cot cog"), puzzle("cat", "cog", "dot cog")
    shapes = [*puzzles.UNLISTED_ENDS, *puzzles.LONELY, *puzzles.LOOPS]
    return rules.cases([*twins, *EXAMPLES[2:4], *shapes])


def listed_or_not(rules: Writer, rng: Random) -> list[Case]:
    unlisted = [puzzle("cat", "cog", "cot cog"), HIT_TO_COG, *puzzles.CHAINS]
    return rules.cases([*unlisted, *map(puzzles.listing_begin, unlisted)])


@check(twin=False)
def letters_and_positions(rules: Writer, rng: Random) -> list[Case]:
    """Any one letter may change, to any other"""
    positions = [puzzles.needing_position(i, length) for length in (1, 3, 5) for i in range(length)]
    letters = map(puzzles.needing_letter, ascii_lowercase)
    return rules.cases([*positions, *letters, *puzzles.LOOK_ALIKES, puzzle("aa", "zb", "zb")])


def shortest_wins(rules: Writer, rng: Random) -> list[Case]:
    return rules.cases([*puzzles.RINGS, *puzzles.near_misses(Random(0), 8, 8)])


@check(speed=True, twin=False)
def sparse(rules: Any, rng: Random) -> list[Case]:
    """A long ladder among hundreds of words is found in time"""
    return list(rules.sparse(rng, size=600, rungs=250))


@check(speed=True, twin=False)
def crowded(rules: Any, rng: Random) -> list[Case]:
    """Very many routes, and dozens of neighbours a word, take little time"""
    # The cheapest comes first, so that slow code is stopped at the lowest limit.
    return [*rules.diamonds(rng), *rules.packed(rng, width=10)]
