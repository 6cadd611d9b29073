"""The same, with generator expressions.

`(x for x in xs)` is a loop that hands its items on one at a time, and in square brackets it
makes a list. `sum` counts each True as 1. It is shorter, and does about the same work.
"""

from string import ascii_lowercase

Word = str


def one_apart(a: Word, b: Word) -> bool:
    """Do the words differ in exactly one position?"""
    return len(a) == len(b) and sum(x != y for x, y in zip(a, b)) == 1


def neighbours(word: Word, words: set[Word]) -> list[Word]:
    """The words in `words` that are one apart from `word`."""
    candidates = (
        word[:i] + letter + word[i + 1 :]
        for i in range(len(word))
        for letter in ascii_lowercase
        if letter != word[i]
    )
    return [candidate for candidate in candidates if candidate in words]
