"""Two lists.

Items arrive on one list and leave from the end of the other. Each is moved across once, so a
call takes constant time on average.
"""

from typing import Any


class Queue:
    def __init__(self) -> None:
        self._arriving: list[Any] = []
        self._leaving: list[Any] = []

    def enqueue(self, item: Any) -> None:
        self._arriving.append(item)

    def dequeue(self) -> Any:
        self.peek()
        return self._leaving.pop()

    def peek(self) -> Any:
        if not self._leaving:
            self._arriving, self._leaving = [], self._arriving[::-1]
        return self._leaving[-1]

    def __len__(self) -> int:
        return len(self._arriving) + len(self._leaving)
