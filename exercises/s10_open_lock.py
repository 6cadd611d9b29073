"""Step 10: Open the lock

A combination lock has four wheels, each with the digits 0 to 9 round it, so 9 is next to 0.
It starts at 0000. A turn moves one wheel by one digit, either way. Some codes are dead ends:
if the lock ever shows one, even at the start, it jams for good.

There is no list of nodes this time. What are they, and what are the edges?
"""


def open_lock(deadends: list[str], target: str) -> int:
    """The fewest turns that take the lock to `target`, or -1 if it cannot get there.

    open_lock([], "0109")        gives 2
    open_lock(["0001"], "0002")  gives 4
    open_lock(["0000"], "0001")  gives -1
    open_lock([], "0000")        gives 0

    `target` is never a dead end itself, though it may be walled in by them. Speed counts:
    you may have to search all 10,000 codes.
    """
    raise NotImplementedError
