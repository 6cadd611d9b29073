"""The same, with a comprehension.

The line in square brackets is two loops, one inside the other, that make a list.
"""

from collections.abc import Callable, Iterable

Word = str
Neighbours = Callable[[Word], Iterable[Word]]


def levels(start: Word, neighbours: Neighbours) -> list[list[Word]]:
    """The words of the tree below `start`, level by level."""
    found = []
    level = [start]
    while level:
        found.append(level)
        level = [child for word in level for child in neighbours(word)]
    return found
