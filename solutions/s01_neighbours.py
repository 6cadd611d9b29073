"""Make the candidates, and look each one up.

A word of length L has 25·L possible neighbours, so the cost does not depend on the size of
the dictionary. Testing every word with `one_apart` would cost N·L for N words.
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
