"""Models of the slips in listing one word's neighbours."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from grader.steps import ENDS, LETTER_ADVICE, POSITION_ADVICE, Case, Each, Model, solved_by, undoing

from .wrong_joins import WRONG_CANDIDATES, WRONG_COMPARISONS, Joins


def for_each_word(change: Callable[[str, list[Any]], list[Any]], asked: Any, found: Any) -> Any:
    """Change the neighbours of the word that was asked about, or those of each of several."""
    if not isinstance(found, list):
        return found
    if not isinstance(asked, Each):
        return change(asked, found)
    return [for_each_word(change, *pair) for pair in zip(asked, found)]


def finding_only(is_found: Callable[[str, str], object]) -> Callable[[Case], list[Case]]:
    """A misreading in which only some of a word's neighbours count."""

    def kept(word: str, others: list[str]) -> list[str]:
        return [other for other in others if is_found(word, other)]

    def misread(case: Case) -> list[Case]:
        return solved_by(lambda *args: for_each_word(kept, args[0], case.expected), case)

    return misread


def missing_position(which: str) -> Model:
    misread = finding_only(lambda word, other: word[ENDS[which]] == other[ENDS[which]])
    return Model("missing-position", f"never changes the {which} letter", POSITION_ADVICE, misread)


def missing_letter(letter: str) -> Model:
    misread = finding_only(lambda word, other: other.count(letter) <= word.count(letter))
    return Model("missing-letter", f"never changes a letter to {letter}", LETTER_ADVICE, misread)


def wrong_neighbours() -> list[Model]:
    def misreading(joins: Joins) -> Callable[[Case], list[Case]]:
        def misread(case: Case) -> list[Case]:
            rules: Any = case.rules
            words = rules.unpack(case.args[1])

            def found(word: str, _: list[str]) -> list[str]:
                return [x for x in words if len(x) == len(word) and x != word and joins(word, x)]

            return solved_by(lambda *args: for_each_word(found, args[0], case.expected), case)

        return misread

    once = undoing(lambda case, answer: for_each_word(_each_once, case.args[0], answer))
    wrong = [*WRONG_CANDIDATES, *WRONG_COMPARISONS]
    return [replace(one.model(misreading), mend=once) for one in wrong]


def _each_once(word: str, others: list[Any]) -> list[Any]:
    return [other for i, other in enumerate(others) if other not in others[:i]]


def _without_itself(word: str, others: list[Any]) -> list[Any]:
    return [other for other in others if other != word]


OWN_NEIGHBOUR = Model(
    "own-neighbour",
    "counts a word among its own neighbours",
    "A word differs from itself in no position. Leave it out.",
    mend=undoing(lambda case, answer: for_each_word(_without_itself, case.args[0], answer)),
)
