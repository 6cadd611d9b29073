"""The smaller frontier moves.

Strict turns do as well on a balanced graph. Moving the smaller frontier also helps when one
end is crowded and the other is not.
"""

from collections.abc import Callable, Iterable

Word = str
Neighbours = Callable[[Word], Iterable[Word]]


def meet_in_the_middle(begin: Word, end: Word, neighbours: Neighbours) -> int:
    """The number of words in a shortest ladder from `begin` to `end`, or 0."""
    near, far = {begin}, {end}
    seen = {begin, end}
    length = 2  # The words in a ladder, if the frontiers turn out to be one link apart.
    while near:
        reached = {other for word in near for other in neighbours(word)}
        if reached & far:
            return length
        near = reached - seen
        seen |= near
        length += 1
        if len(near) > len(far):
            near, far = far, near
    return 0
