"""The wrong ways in which code decides that two words are one apart."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from grader.steps import Case, Model

Joins = Callable[[str, str], object]  # Does the code take the second for a neighbour of the first?


class WrongJoin(NamedTuple):
    id: str | None
    does: str
    advice: str
    joins: Joins

    def model(self, misreading: Callable[[Joins], Callable[[Case], list[Case]]]) -> Model:
        return Model(self.id, self.does, self.advice, misreading(self.joins), is_slip=False)


def _unrestored(a: str, b: str) -> bool:
    """The loop over the alphabet leaves its last letter behind, in each earlier position."""
    return any(b[:i] == "z" * i and b[i + 1 :] == a[i + 1 :] for i in range(len(a)))


def _replacing(count: int) -> Joins:
    return lambda a, b: any(a.replace(old, new, count) == b for old in a for new in b)


_BY_VALUE = (
    "`replace` and `index` find a letter by its value, and words repeat letters. To change one "
    "position, join what comes before it, the new letter, and what comes after."
)
_UNRESTORED = (
    "no-restore",
    "leaves each position at z when it moves on to the next",
    "Put the original letter back, or start from the word each time.",
)
_BY_LETTERS = (
    "ignores-positions",
    "compares words by which letters they have",
    "What counts is where: compare first letter with first, second with second, and so on.",
)
# Code that makes candidates can go wrong in these ways,
WRONG_CANDIDATES = [
    WrongJoin(*_UNRESTORED, _unrestored),
    WrongJoin(None, "changes every copy of a letter at once", _BY_VALUE, _replacing(-1)),
    WrongJoin(None, "changes only the first copy of each letter", _BY_VALUE, _replacing(1)),
]
# and code that compares two words in these.
WRONG_COMPARISONS = [
    WrongJoin(*_BY_LETTERS, lambda a, b: len(set(a) - set(b)) == 1),
    WrongJoin(*_BY_LETTERS, lambda a, b: len(set(a) ^ set(b)) == 2),
    WrongJoin(*_BY_LETTERS, lambda a, b: sum(letter not in b for letter in a) == 1),
    WrongJoin(*_BY_LETTERS, lambda a, b: (Counter(a) - Counter(b)).total() <= 1),
]
