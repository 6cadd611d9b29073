"""What it takes to write a graph as words that are one letter apart."""

from string import ascii_lowercase as LETTERS
from typing import NamedTuple


class Puzzle(NamedTuple):
    """The two ends of a ladder, and the words that may be used."""

    begin: str
    end: str
    words: list[str]


def changed(word: str, position: int, letter: str) -> str:
    return word[:position] + letter + word[position + 1 :]


def staircase(count: int, length: int, letters: str = LETTERS) -> list[str]:
    """aaa, baa, bba, bbb, cbb, ...: each word is one apart from the next, and from no other."""
    words = [letters[0] * length]
    for step in range(count - 1):
        words.append(changed(words[-1], step % length, letters[step // length + 1]))
    return words
