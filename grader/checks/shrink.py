"""Makes the shorter lists that a step tries when it cuts a failing input down."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")


def shorter(items: Sequence[Item]) -> Iterator[list[Item]]:
    """The items without a half, then without a quarter, and so on down to single ones."""
    size = len(items)
    while size:
        for start in range(0, len(items), size):
            yield [*items[:start], *items[start + size :]]
        size //= 2
