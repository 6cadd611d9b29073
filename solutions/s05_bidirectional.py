"""Two frontiers, which take turns.

With b new neighbours a word and a ladder of d changes, one search expands about b**d words
and two about 2 * b**(d/2).
"""

from collections.abc import Callable, Iterable

Neighbours = Callable[[str], Iterable[str]]


def meet_in_the_middle(begin: str, end: str, neighbours: Neighbours) -> int:
    """The number of words in a shortest ladder from `begin` to `end`, or 0."""
    near, far = {begin}, {end}
    seen = {begin, end}
    length = 2  # The words in a ladder, if the frontiers turn out to be one link apart.
    while near and far:
        reached = set()
        for word in near:
            for other in neighbours(word):
                reached.add(other)
        if reached & far:
            return length
        near = reached - seen
        seen = seen | near
        length += 1
        near, far = far, near
    return 0
