"""Word lists, and the graph that a word list implies."""

import unicodedata
from collections.abc import Callable, Collection, Iterable
from functools import cache
from itertools import repeat
from pathlib import Path
from random import Random

from grader.errors import BadInput
from grader.storage import read_text

MAX_MEGABYTES = 50
MAX_WORD_LENGTH = 200
_SHORT_STARTS = ["bad", "bit", "cat", "day", "fit", "got", "hat", "let", "man", "new", "put", "sit"]


@cache
def english() -> frozenset[str]:
    """SCOWL's lower-case words up to size 50. Its authors and licence are in NOTICE."""
    return frozenset(Path(__file__).with_name("english.txt").read_text("ascii").split())


@cache
def everyday() -> frozenset[str]:
    """The commonest of those, of SCOWL's size 10, that have three to five letters."""
    return frozenset(Path(__file__).with_name("everyday.txt").read_text("ascii").split())


def related(rng: Random, count: int) -> list[str]:
    """Everyday words of three letters, each one apart from one of the few before it."""
    words = [rng.choice(_SHORT_STARTS)]
    while len(words) < count:
        near = [other for other in _short_words()(rng.choice(words[-3:])) if other not in words]
        words = [*words, rng.choice(near)] if near else [rng.choice(_SHORT_STARTS)]
    return words


@cache
def _short_words() -> Callable[[str], list[str]]:
    graph = WordGraph([word for word in everyday() if len(word) == 3])
    return cache(lambda word: sorted(graph(word)))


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

    def __init__(self, words: Collection[str]) -> None:
        self._words = frozenset(words)
        self._letters = sorted(set("".join(words)))
        self._letters_tried = 0
        self._index: dict[int, dict[str, list[str]]] = {}  # By position, then the other letters.

    def __call__(self, word: str) -> list[str]:
        # Trying each letter suits a short search. A long one repays an index of every word.
        self._letters_tried += len(self._letters)
        filling = self._look_up if self._letters_tried > len(self._words) else self._try_letters
        return [other for i in range(len(word)) for other in filling(word, i) if other != word]

    def _try_letters(self, word: str, i: int) -> Iterable[str]:
        gap = word[:i], word[i + 1 :]
        return filter(self._words.__contains__, map(str.join, self._letters, repeat(gap)))

    def _look_up(self, word: str, i: int) -> Iterable[str]:
        if i not in self._index:
            self._index[i] = {}
            for other in sorted(other for other in self._words if len(other) > i):
                self._index[i].setdefault(other[:i] + other[i + 1 :], []).append(other)
        return self._index[i].get(word[:i] + word[i + 1 :], ())
