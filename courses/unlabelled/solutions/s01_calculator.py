"""Breadth-first search over the numbers on the display."""

from collections import deque


def fewest_presses(shown: int, wanted: int, largest: int) -> int:
    presses = {shown: 0}
    queue = deque([shown])
    while queue:
        number = queue.popleft()
        if number == wanted:
            return presses[number]
        for other in (number * 2, number - 3, number + 6):
            if 0 <= other <= largest and other not in presses:
                presses[other] = presses[number] + 1
                queue.append(other)
    return -1
