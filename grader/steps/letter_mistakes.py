"""Mistakes in deciding which words are one apart, wherever that code is written."""

from collections.abc import Callable
from string import ascii_lowercase as LETTERS
from typing import Any

from grader.checks.evidence import Evidence
from grader.checks.rules import Mistake
from grader.steps.puzzles import LOOK_ALIKES, changed

# Does the learner's code take the second word for a neighbour of the first? None if it fails.
Joins = Callable[[Evidence[Any], str, str], bool | None]

REPLACES = (
    "str.replace finds a letter by its value, and words repeat letters. To change one position, "
    "join what comes before it, the new letter, and what comes after."
)


def letter_mistakes(
    joins: Joins, finds_letter: Callable[[Evidence[Any], str], bool]
) -> list[Mistake]:
    def replaces(evidence: Evidence[Any]) -> bool:
        return ".replace(" in evidence.code and (
            joins(evidence, "aa", "bb") is True
            or (joins(evidence, "aa", "ab"), joins(evidence, "ca", "cb")) == (False, True)
        )

    def no_restore(evidence: Evidence[Any]) -> bool:
        # The loop over the alphabet leaves its last letter behind.
        pairs = [("aa", "ba"), ("aa", "zb"), ("aa", "ab"), ("aa", "cb")]
        return [joins(evidence, *pair) for pair in pairs] == [True, True, False, False]

    def ignores_positions(evidence: Evidence[Any]) -> bool:
        # Right whenever no letter moves or repeats, and wrong on some pair where one does.
        plain = [("abc", "abd"), ("abc", "dbc"), ("abc", "adc"), ("abc", "ade"), ("abc", "def")]
        if [joins(evidence, *pair) for pair in plain] != [True, True, True, False, False]:
            return False
        truth = {(a, b): sum(x != y for x, y in zip(a, b)) == 1 for a, b, _ in LOOK_ALIKES}
        return any(joins(evidence, *pair) is (not right) for pair, right in truth.items())

    def missed_position(evidence: Evidence[Any]) -> str | None:
        def changes(word: str, other: str) -> list[bool | None]:
            return [joins(evidence, word, changed(word, i, other[i])) for i in range(len(word))]

        seen = changes("eat", "one"), changes("stone", "first")
        for name, missed in (("first", 0), ("last", -1)):
            if all(row.count(True) == len(row) - 1 and row[missed] is False for row in seen):
                return name
        return None

    def missed_letters(evidence: Evidence[Any]) -> list[str]:
        missed = [letter for letter in LETTERS if not finds_letter(evidence, letter)]
        return missed if len(missed) <= 6 else []

    def wrong(test: Callable[[Evidence[Any]], object]) -> Callable[[Evidence[Any]], object]:
        return lambda evidence: evidence.failure.returned and test(evidence)

    return [
        Mistake(None, wrong(replaces), REPLACES),
        Mistake(
            "no-restore",
            wrong(no_restore),
            "After trying the letters at one position, the last one tried is still there when you "
            "move on to the next. Put the original letter back, or start from the word each time.",
        ),
        Mistake(
            "ignores-positions",
            wrong(ignores_positions),
            "Words seem to be compared by which letters they have. What counts is where: compare "
            "first letter with first, second with second, and so on.",
        ),
        Mistake(
            "missing-position",
            wrong(missed_position),
            lambda evidence: (
                f"A change in the {missed_position(evidence)} position is never "
                "noticed. Check where your loop over the positions starts and stops."
            ),
        ),
        Mistake(
            "missing-letter",
            wrong(missed_letters),
            lambda evidence: (
                f"Words that need {', '.join(missed_letters(evidence))} are never "
                "found. Check your alphabet; string.ascii_lowercase has all 26 letters."
            ),
        ),
    ]
