"""The referee: a general graph search, which shares no code with the reference solutions."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from functools import cache
from itertools import chain
from typing import Generic, TypeVar

Node = TypeVar("Node", bound=Hashable)


class Search(Generic[Node]):
    """Waves that spread from some sources, one call of `advance` at a time."""

    def __init__(self, edges: Callable[[Node], Iterable[Node]], sources: Iterable[Node]) -> None:
        self._edges = edges
        self.waves: list[list[Node]] = [list(sources)]
        self.depth: dict[Node, int] = dict.fromkeys(self.waves[0], 0)

    def advance(self) -> bool:
        """Add the next wave, unless it is empty."""
        touched = dict.fromkeys(chain.from_iterable(map(self._edges, self.waves[-1])))
        wave = [node for node in touched if node not in self.depth]
        if wave:
            self.depth.update(dict.fromkeys(wave, len(self.waves)))
            self.waves.append(wave)
        return bool(wave)

    def spread(self, until: Node | None = None) -> "Search[Node]":
        while until not in self.depth and self.advance():
            pass
        return self

    def route(self, goal: Node) -> list[Node]:
        """One shortest route to the goal, or none. Edges must run both ways."""
        route = [goal] if goal in self.spread(goal).depth else []
        while route and self.depth[route[-1]]:
            route.append(self._closer(route[-1])[0])
        return route[::-1]

    def routes(self, goal: Node) -> list[list[Node]]:
        """Every shortest route to the goal. Edges must run both ways."""
        routes = [[goal]] if goal in self.spread(goal).depth else []
        closer = cache(self._closer)
        while routes and self.depth[routes[0][0]]:
            routes = [[node, *route] for route in routes for node in closer(route[0])]
        return routes

    def count_routes(self, goal: Node) -> int:
        ways = Counter([goal] if goal in self.spread(goal).depth else [])
        for wave in reversed(self.waves[1:]):
            for node in filter(ways.__contains__, wave):
                ways.update(dict.fromkeys(self._closer(node), ways[node]))
        return sum(ways[source] for source in self.waves[0])

    def _closer(self, node: Node) -> list[Node]:
        return [near for near in self._edges(node) if self.depth.get(near) == self.depth[node] - 1]


def meet(one: Search[Node], other: Search[Node]) -> Node | None:
    """Spread two searches in turn, and return a node where they first touch."""
    while not (shared := [node for node in one.waves[-1] if node in other.depth]):
        one, other = other, one
        if not one.advance():
            return None
    return shared[0]
