"""Dijkstra's algorithm: a heap gives the town that is cheapest so far."""

from collections import defaultdict
from heapq import heappop, heappush


def way_to(last: str | None, came_from: dict[str, str | None]) -> list[str]:
    way = []
    while last is not None:
        way.append(last)
        last = came_from[last]
    return way[::-1]


def cheapest_trip(roads: list[tuple[str, str, int]], home: str, away: str) -> list[str]:
    near = defaultdict(list)
    for a, b, toll in roads:
        near[a].append((b, toll))
        near[b].append((a, toll))
    best = {home: 0}
    came_from: dict[str, str | None] = {home: None}
    heap = [(0, home)]
    while heap:
        paid, town = heappop(heap)
        if town == away:
            return way_to(away, came_from)
        for other, toll in near[town]:
            if other not in best or paid + toll < best[other]:
                best[other], came_from[other] = paid + toll, town
                heappush(heap, (paid + toll, other))
    return []
