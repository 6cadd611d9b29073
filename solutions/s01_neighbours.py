"""Make the candidates, and look each one up.

A word of length L has 25·L possible neighbours, so the cost does not depend on the size of
the dictionary. Testing every word with `one_apart` would cost N·L for N words.
"""

from string import ascii_lowercase


def one_apart(a: str, b: str) -> bool:
    """Do the words differ in exactly one position?"""
    if len(a) != len(b):
        return False
    differences = 0
    for top, bottom in zip(a, b):
        if top != bottom:
            differences += 1
    return differences == 1


def neighbours(word: str, words: set[str]) -> list[str]:
    """The words in `words` that are one apart from `word`."""
    found = []
    for i in range(len(word)):
        for letter in ascii_lowercase:
            candidate = word[:i] + letter + word[i + 1 :]
            if candidate in words and letter != word[i]:
                found.append(candidate)
    return found
