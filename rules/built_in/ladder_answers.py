"""What the steps that return the ladder itself have in common."""

from itertools import pairwise
from typing import Any

from grader.steps import Case, spell

from .neighbour_rules import is_words


def is_ladder_like(answer: Any) -> bool:
    """A list of words in order, which a set is not."""
    return type(answer) is list and is_words(answer) and bool(answer)


def flaw(ladder: list[str], case: Case) -> str | None:
    """Why this is no ladder of the puzzle, if it is not."""
    begin, end, words = case.args
    if ladder[0] != begin:
        return f"starts at {spell(ladder[0])}, not {spell(begin)}"
    if ladder[-1] != end:
        return f"stops at {spell(ladder[-1])}, not {spell(end)}"
    listed = set(words)
    for word, other in pairwise(ladder):
        if len(word) != len(other) or sum(map(str.__ne__, word, other)) != 1:
            return f"has a broken rung: {spell(word)} and {spell(other)} are not one apart"
        if other not in listed:
            return f"uses {spell(other)}, which is not listed"
    return None
