"""Step 2: A queue of your own

Every search so far has leant on a `deque`. Here you make the queue yourself, from lists or from
objects of your own, without the modules `collections` and `queue`.

    line = Queue()
    line.enqueue("cat")
    line.enqueue("cot")
    line.dequeue()          gives "cat"
    len(line)               gives 1
"""

from typing import Any


class Queue:
    """Items leave in the order in which they came. An item may be anything, even None."""

    def __init__(self) -> None:
        """Start with no items."""
        raise NotImplementedError

    def enqueue(self, item: Any) -> None:
        """Put the item at the back."""
        raise NotImplementedError

    def dequeue(self) -> Any:
        """Take the front item away, and return it. If there is none, raise IndexError."""
        raise NotImplementedError

    def peek(self) -> Any:
        """Return the front item, and leave it there. If there is none, raise IndexError."""
        raise NotImplementedError

    def __len__(self) -> int:
        """How many items are waiting. Python calls this for `len(line)` and for `while line:`."""
        raise NotImplementedError
