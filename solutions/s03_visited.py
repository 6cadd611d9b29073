"""The answer doubles as the visited set.

A word gets its distance at the moment it joins the queue, so it can never join twice. Each
word is expanded once and each link is looked at from both ends: O(words + links).
"""

from collections import deque
from collections.abc import Callable, Iterable

Word = str
Neighbours = Callable[[Word], Iterable[Word]]


def distances(start: Word, neighbours: Neighbours) -> dict[Word, int]:
    """The fewest changes from `start` to each word that can be reached."""
    distance = {start: 0}
    queue = deque([start])
    while queue:
        word = queue.popleft()
        for other in neighbours(word):
            if other not in distance:
                distance[other] = distance[word] + 1
                queue.append(other)
    return distance
