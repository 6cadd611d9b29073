"""Each level is the children of the level before.

Every word is expanded once, so the time is proportional to the size of the tree. A queue is
not needed when whole levels are wanted: the current level is the queue.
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
