"""A recorded search, set against the true graph: its levels, its sides and its shortest routes."""

import re
from functools import cached_property
from heapq import heappop, heappush

from grader.engine.recording import RecordedStep
from grader.recording.holders import Holder
from grader.recording.search import RecordedSearch, Take
from grader.steps import Attempt
from grader.text import count

_CHOOSES = re.compile(r"\bheap(push|pop)\(|\.sort\(|\b(min|max|sorted)\(.*\bkey=|\bmin\(")


class TrueGraph:
    def __init__(self, search: RecordedSearch, attempt: Attempt) -> None:
        self.search, self.attempt = search, attempt
        self.steps: list[RecordedStep] = search.steps
        self.takes, self.moves = search.takes, search.problem.moves
        ends = search.problem.starts, search.problem.goals
        # A search may run either way. If a start is a goal too, it set out from the smaller end.
        self.roots = min((end for end in ends if self.takes[0].node in end), key=len)
        self.goals = ends[1] if self.roots is ends[0] else ends[0]
        self.depth = search.distances(self.roots)
        self.taken = {take.node: take.time for take in reversed(self.takes)}  # When first.
        if [take.time for take in self.takes] == [0]:
            # No turn shows, as inside a generator expression: a node may have had one as it left.
            left = (pair for holder in search.frontiers for pair in holder.departures.items())
            self.taken = dict(left) | self.taken
        self.last = len(search.steps) - 1

    @cached_property
    def turns(self) -> list[tuple[Take, int]]:
        """Each take, and the last step before the next."""
        return list(zip(self.takes, [take.time - 1 for take in self.takes[1:]] + [self.last]))

    def turn_of(self, node: str) -> range:
        """The steps of a node's first turn."""
        spans = (range(take.time, end + 1) for take, end in self.turns if take.node == node)
        return next(spans, range(0))

    @cached_property
    def price(self) -> dict[str, float]:
        """The least that it costs to reach each node. Without prices, that is its depth."""
        prices: dict[str, float] = {}
        waiting: list[tuple[float, str]] = [(0, root) for root in sorted(self.roots)]
        while waiting:
            price, node = heappop(waiting)
            if node in self.depth and prices.setdefault(node, price) == price:
                for other in (other for other in self.moves(node) if other not in prices):
                    heappush(waiting, (price + self.search.problem.price_of(node, other), other))
        return prices

    @cached_property
    def is_guided(self) -> bool:
        """Whether it chooses its next node by a priority, as A* does."""
        versions = [version for holder in self.search.frontiers for version in holder.versions]
        times = [*(version.time for version in versions), *(take.time for take in self.takes)]
        lines = map(self.search.line, {self.steps[time].place for time in times})
        kinds = {version.box.kind for version in versions}
        return "PriorityQueue" in kinds or any(map(_CHOOSES.search, lines))

    @cached_property
    def far_ends(self) -> list[str]:
        """The goals that a second search starts from."""
        search, first = self.search, self.takes[0].time
        given = search.steps[0].variables.items()
        names = [name for name, value in given if search.problem.name_of((value,)) in self.goals]

        def is_seeded_with_it(holder: Holder) -> bool:
            made_by = search.line(search.steps[holder.versions[0].time].place)
            is_named = any(re.search(rf"[\[{{(] *{name}\b", made_by) for name in names)
            return is_named or holder in search.frontiers or search.problem.from_both_ends

        seeds = {node for h in search.seeded if is_seeded_with_it(h) for node in h.at(first - 1)}
        found = [goal for goal in self.goals if goal in seeds and goal not in self.roots]
        return found if len(self.goals) == 1 else [goal for goal in found if goal in self.taken]

    @cached_property
    def sides(self) -> dict[str, str]:
        """The end that each node was first reached from."""
        sides = dict.fromkeys(self.roots, self.roots[0]) | {end: end for end in self.far_ends}
        for take in self.takes:
            for other in self.moves(take.node) if take.node in sides else ():
                sides.setdefault(other, sides[take.node])
        return sides

    @cached_property
    def needed(self) -> dict[str, int]:
        """The nodes of the best routes, the nearest first. With no goal, every node."""
        if not self.goals:
            return self.depth
        best = min((self.price[goal] for goal in self.goals if goal in self.price), default=-1)
        kept, size = {goal for goal in self.goals if self.price.get(goal) == best}, 0
        while size < len(kept):  # A free move may lead to a node that was passed over.
            size = len(kept)
            for node in (node for node in reversed(self.price) if self.price[node] <= best):
                if any(other in kept and self._is_best(node, other) for other in self.moves(node)):
                    kept.add(node)
        return {node: depth for node, depth in self.depth.items() if node in kept}

    def onwards(self, node: str) -> list[str]:
        """The next nodes on the best routes."""
        return [n for n in self.moves(node) if n in self.needed and self._is_best(node, n)]

    def _is_best(self, node: str, other: str) -> bool:
        return self.price[other] == self.price[node] + self.search.problem.price_of(node, other)

    @property
    def answered(self) -> bool:
        """Whether it returned something that may stand for a route."""
        value = self.steps[-1].value
        is_nothing = getattr(value, "size", value) in (0, -1, None, float("inf"))
        return self.search.recording.whole and not is_nothing

    def away(self, node: str) -> str:
        root = self.roots[0] if len(self.roots) == 1 else "the nearest start"
        if self.search.problem.has_prices:
            return f"at a price of {self.price[node]:g} from {root}"
        return f"{count(self.depth[node], 'move')} from {root}"


def holding(node: str, time: int, holders: list[Holder]) -> Holder | None:
    return next((holder for holder in holders if node in holder.at(time)), None)
