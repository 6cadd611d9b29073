"""Arguments that note where they are scanned. A count is the same on every machine."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

COMPARISONS_A_SCAN = 500

Scans = list[tuple[str, int]]


def watched_list(items: list[Any], scans: Scans) -> list[Any]:
    class WatchedList(list[Any]):
        def __iter__(self) -> Iterator[Any]:
            scans.append(_callers_line())
            return super().__iter__()

    return WatchedList(items)


def watched_words(
    neighbours: Callable[[str], Iterable[str]], scans: Scans
) -> Callable[[str], list[str]]:
    """A set finds a word by its hash, but a list or a queue compares it with one after another."""
    comparisons = 0

    class Word(str):
        __hash__ = str.__hash__

        def __eq__(self, other: object) -> bool:
            nonlocal comparisons
            comparisons += 1
            if comparisons % COMPARISONS_A_SCAN == 0:
                scans.append(_callers_line())
            return super().__eq__(other)

    watched = cache(Word)
    return lambda word: [watched(other) for other in neighbours(str(word))]


def _callers_line() -> tuple[str, int]:
    caller = sys._getframe(2)
    return caller.f_code.co_filename, caller.f_lineno
