"""Breadth-first search over the totals."""

from collections import deque


def fewest_stamps(values: list[int], postage: int) -> int:
    stamps = {0: 0}
    queue = deque([0])
    while queue:
        total = queue.popleft()
        if total == postage:
            return stamps[total]
        for value in values:
            more = total + value
            if more <= postage and more not in stamps:
                stamps[more] = stamps[total] + 1
                queue.append(more)
    return -1
