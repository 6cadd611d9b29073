"""Breadth-first search from all the depots at once."""

from collections import defaultdict, deque


def fewest_crossings(ferries: list[tuple[str, str]], depots: list[str], in_need: list[str]) -> int:
    near = defaultdict(list)
    for a, b in ferries:
        near[a].append(b)
        near[b].append(a)
    goals = set(in_need)
    crossings = dict.fromkeys(depots, 0)
    queue = deque(depots)
    while queue:
        island = queue.popleft()
        if island in goals:
            return crossings[island]
        for other in near[island]:
            if other not in crossings:
                crossings[other] = crossings[island] + 1
                queue.append(other)
    return -1
