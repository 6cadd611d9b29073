"""Each level is the children of the level before.

Every word is expanded once, so the time is proportional to the size of the tree. A queue is
not needed when whole levels are wanted: the current level is the queue.
"""

from collections.abc import Callable, Iterable

Neighbours = Callable[[str], Iterable[str]]


def levels(start: str, neighbours: Neighbours) -> list[list[str]]:
    """The words of the tree below `start`, level by level."""
    found = []
    level = [start]
    while level:
        found.append(level)
        children: list[str] = []
        for word in level:
            children.extend(neighbours(word))
        level = children
    return found
