"""The referee: a `Problem` and its right answers. It shares no code with any solution."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from itertools import chain, count, pairwise
from typing import Generic, TypeVar

from grader.errors import BadInput

MAX_NODES = 500_000  # A graph may have no end.
KNOWN_NODES = 1000  # Of those nearest the start, which a test for a goal is tried on.

Node = TypeVar("Node", bound=Hashable)


@dataclass(frozen=True)
class Problem(Generic[Node]):
    """Get from any start to any goal, at the lowest price."""

    starts: Collection[Node]
    goals: Collection[Node] | Callable[[Node], object]  # A list of them, or a test for one.
    moves: Callable[[Node], Iterable[Node]]
    is_free: Callable[[Node, Node], bool] | None = None  # Any other move costs 1.
    from_both_ends: bool = False  # For a huge graph whose moves all run both ways.
    price: Callable[[Node, Node], float] | None = None  # What a move costs, from 0 up.

    @property
    def has_prices(self) -> bool:
        """Whether moves may differ in their cost, so that levels mean nothing."""
        return bool(self.is_free or self.price)

    def price_of(self, node: Node, other: Node) -> float:
        if self.is_free and self.is_free(node, other):
            return 0
        if (price := self.price(node, other) if self.price else 1) < 0:
            raise BadInput(
                f"The move from {node} to {other} costs {price}. No price may be below 0."
            )
        return price

    def total(self, route: Sequence[Node]) -> float:
        return sum(self.price_of(*move) for move in pairwise(route))

    def allows(self, route: Sequence[Node]) -> bool:
        """Whether each node is one move from the node before it."""
        return all(other in self.moves(node) for node, other in pairwise(route))

    def without_prices(self) -> "Problem[Node]":
        return replace(self, is_free=None, price=None)

    def waves(self) -> "Waves[Node]":
        return Waves(self.moves, self.starts)

    def explored(self, size: int) -> list[Node]:
        """About so many of the nodes nearest to the start, or all that can be reached."""
        return list(self.waves().spread_to(size).depth)

    def known_goals(self) -> list[Node]:
        """All of a list. Of those that a test finds, the ones that lie near, and the nearest."""
        if not callable(self.goals):
            return list(self.goals)
        return list(filter(self.goals, self.explored(KNOWN_NODES))) or self.route()[-1:]

    def route(self) -> list[Node]:
        """One cheapest route, or an empty one."""
        if self.from_both_ends and not self.has_prices:
            forward, backward = self.waves(), Waves(self.moves, self.known_goals())
            middle = meet(forward, backward)
            return [] if middle is None else forward.route(middle) + backward.route(middle)[-2::-1]
        is_goal = self.goals if callable(self.goals) else set(self.goals).__contains__
        parent = dict.fromkeys(self.starts)
        best: dict[Node, float] = dict.fromkeys(self.starts, 0)
        # Of equal prices, the one that has waited longest is first.
        turn = count()
        waiting = [(best[start], next(turn), start) for start in best]
        while waiting and not is_goal(waiting[0][2]):
            if len(best) > MAX_NODES:
                raise BadInput(f"The search of this input has more than {MAX_NODES:,} nodes.")
            so_far, _, node = heappop(waiting)
            for other in self.moves(node) if so_far == best[node] else ():
                price = so_far + self.price_of(node, other)
                if other not in best or price < best[other]:
                    best[other], parent[other] = price, node
                    heappush(waiting, (price, next(turn), other))
        route = [waiting[0][2]] if waiting else []
        while route and (before := parent[route[-1]]) is not None:
            route.append(before)
        return route[::-1]

    def routes(self) -> list[list[Node]]:
        """Every route with the fewest moves."""
        parents: dict[Node, list[Node]] = {start: [] for start in self.starts}
        level, goals = dict(parents), self.known_goals()
        while level and level.keys().isdisjoint(goals):
            before, level = level, {}
            for node in before:
                for other in (other for other in self.moves(node) if other not in parents):
                    level.setdefault(other, []).append(node)
            parents |= level
        routes = [[goal] for goal in goals if goal in level]
        while routes and parents[routes[0][0]]:
            routes = [[parent, *route] for route in routes for parent in parents[route[0]]]
        return routes

    def distances(self) -> dict[Node, int]:
        """The fewest moves to each node that can be reached, the nearest first."""
        return self.waves().spread().depth

    def length(self) -> float | None:
        """Give the price of a cheapest route, which without prices is its number of moves."""
        return self.total(route) if (route := self.route()) else None


class Waves(Generic[Node]):
    """Waves that spread from some sources, one call of `advance` at a time."""

    def __init__(self, moves: Callable[[Node], Iterable[Node]], sources: Iterable[Node]) -> None:
        self._moves = moves
        self.waves: list[list[Node]] = [list(sources)]
        self.depth: dict[Node, int] = dict.fromkeys(self.waves[0], 0)

    def advance(self) -> bool:
        """Add the next wave, unless it is empty."""
        touched = dict.fromkeys(chain.from_iterable(map(self._moves, self.waves[-1])))
        wave = [node for node in touched if node not in self.depth]
        if wave:
            self.depth.update(dict.fromkeys(wave, len(self.waves)))
            self.waves.append(wave)
        return bool(wave)

    def spread(self, until: Node | None = None) -> "Waves[Node]":
        while until not in self.depth and self.advance():
            pass
        return self

    def spread_to(self, size: int) -> "Waves[Node]":
        """Add whole waves until it has this many nodes, or there are no more."""
        while len(self.depth) < size and self.advance():
            pass
        return self

    def route(self, goal: Node) -> list[Node]:
        """One shortest route to the goal, or none. Moves must run both ways."""
        route = [goal] if goal in self.spread(goal).depth else []
        while route and self.depth[route[-1]]:
            route.append(self._closer(route[-1])[0])
        return route[::-1]

    def count_routes(self, goal: Node) -> int:
        ways = Counter([goal] if goal in self.spread(goal).depth else [])
        for wave in reversed(self.waves[1:]):
            for node in filter(ways.__contains__, wave):
                ways.update(dict.fromkeys(self._closer(node), ways[node]))
        return sum(ways[source] for source in self.waves[0])

    def _closer(self, node: Node) -> list[Node]:
        return [near for near in self._moves(node) if self.depth.get(near) == self.depth[node] - 1]


def meet(one: Waves[Node], other: Waves[Node]) -> Node | None:
    """Spread two searches in turn, and return a node where they first touch."""
    while not (shared := [node for node in one.waves[-1] if node in other.depth]):
        one, other = other, one
        if not one.advance():
            return None
    return shared[0]
