"""Word lists, and the graph that a word list implies."""

import unicodedata
from collections.abc import Collection
from functools import cache
from pathlib import Path

from grader.errors import BadInput
from grader.storage import read_text

MAX_MEGABYTES = 50
MAX_WORD_LENGTH = 200


@cache
def english() -> frozenset[str]:
    """SCOWL's lower-case words up to size 50. Its authors and licence are in NOTICE."""
    return frozenset(Path(__file__).with_name("english.txt").read_text("ascii").split())


def normal(word: str) -> str:
    return unicodedata.normalize("NFC", word.strip().lower())


def read_words(path: Path) -> frozenset[str]:
    """A file with one word a line. A line with more on it, such as a title, is no word."""
    lines = (normal(line.strip(' \t,;"')) for line in read_text(path, MAX_MEGABYTES).split("\n"))
    words = frozenset(line for line in lines if len(line.split()) == 1 and line[0] != "#")
    if crowded := min((word for word in words if set(word) & set(",;|")), default=None):
        raise BadInput(f"{path} must have one word a line, but it has the line {crowded!r}.")
    if not words:
        raise BadInput(f"{path} has no words. It must have one word a line.")
    return words


class WordGraph:
    """Gives the listed words that differ from a word in one position, in any alphabet."""

    _FEW_LETTERS = 64  # Up to here, trying each letter is cheaper than indexing each word.

    def __init__(self, words: Collection[str]) -> None:
        self._words = frozenset(words)
        self._letters = sorted(set("".join(words)))
        self._fillers: dict[tuple[str, str], list[str]] = {}
        if len(self._letters) > self._FEW_LETTERS:
            for word in sorted(self._words):
                for gap, letter in zip(_gaps(word), word):
                    self._fillers.setdefault(gap, []).append(letter)

    def __call__(self, word: str) -> list[str]:
        unknown = [] if self._fillers else self._letters
        tries = [x.join(gap) for gap in _gaps(word) for x in self._fillers.get(gap, unknown)]
        return [other for other in filter(self._words.__contains__, tries) if other != word]


def _gaps(word: str) -> list[tuple[str, str]]:
    return [(word[:i], word[i + 1 :]) for i in range(len(word))]
