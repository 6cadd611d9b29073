"""The same, with a generator.

A function with `yield` hands out its values one at a time, so no list of codes is made.
"""

from collections import deque
from collections.abc import Iterator

Code = str


def open_lock(deadends: list[Code], target: Code) -> int:
    """The fewest turns from 0000 to `target`, or -1."""
    if "0000" in deadends:
        return -1
    seen = {"0000", *deadends}
    queue = deque([("0000", 0)])
    while queue:
        code, turns = queue.popleft()
        if code == target:
            return turns
        for other in one_turn_from(code):
            if other not in seen:
                seen.add(other)
                queue.append((other, turns + 1))
    return -1


def one_turn_from(code: Code) -> Iterator[Code]:
    """The eight codes with one wheel moved by one digit."""
    for i, digit in enumerate(code):
        for turn in (1, -1):
            yield code[:i] + str((int(digit) + turn) % 10) + code[i + 1 :]
