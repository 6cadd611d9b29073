"""The order in which a recorded search takes its places, judged by its own queue.

Against the true graph's distances, one wrong move would make a right order look wrong. So a place's
level here is one more than that of the place in whose turn the code first kept it.
"""

import re
from bisect import bisect_right
from collections import Counter
from functools import cached_property

from grader.recording.search import RecordedSearch
from grader.recording.true_graph import TrueGraph, holding
from grader.steps import Attempt
from grader.tutor.moves.illegal import illegal_move

_OLDEST = re.compile(r"\.(popleft\(\)|pop\(0\))")


class Turns:
    """Each property that returns text says what the recording shows, or is empty."""

    def __init__(self, search: RecordedSearch, attempt: Attempt) -> None:
        self.search, self.attempt = search, attempt
        self.graph = graph = TrueGraph(search, attempt)
        self.order = sorted(graph.taken, key=graph.taken.__getitem__)
        self._times = [graph.taken[node] for node in self.order]
        arrivals = ((time, n) for h in search.working for n, (time, _) in h.arrivals.items())
        self.found = {n: time for time, n in sorted(arrivals)[::-1] if time >= self._times[0]}
        self.level: dict[str, float] = dict.fromkeys([*graph.roots, *graph.far_ends], 0)
        self.side = dict.fromkeys(graph.roots, "") | {end: end for end in graph.far_ends}
        met = self.found | {n: min(t - 1, self.found.get(n, t)) for n, t in graph.taken.items()}
        for node in (node for node in sorted(met, key=met.__getitem__) if node not in self.level):
            parent = self.order[max(0, bisect_right(self._times, met[node]) - 1)]
            self.level[node] = self.level.get(parent, 0) + 1
            self.side[node] = self.side.get(parent, "")
        if search.problem.has_prices:  # A later route may be the cheaper one.
            self.level |= graph.price

    @property
    def has_a_queue(self) -> bool:
        return len(self.order) > 1 or bool(self.search.frontiers)

    @cached_property
    def takes_a_level(self) -> str:
        taken = Counter((self.side[node], self.level[node]) for node in self.order)
        for (side, level), size in taken.items():
            if size > 1 and (level or self.search.problem.has_prices):
                both = [n for n in self.order if (self.side[n], self.level[n]) == (side, level)]
                return f"It takes {both[0]} and {both[1]}, of one level, before any of a later one."
        if self.search.problem.price and self.graph.is_guided and len(self.order) > 2:
            return f"It takes {', '.join(self.order[:3])} in order of their prices."
        # Entries that share one list all read alike, and then only the line tells which is taken.
        for holder in self.search.frontiers:
            for time, _ in (removal for removal in holder.removals if holder.at(removal[0])):
                if _OLDEST.search(self.search.line(self.search.steps[time].place)):
                    return f"Of several entries in `{holder.name}`, it takes the oldest."
        return ""

    @cached_property
    def dives(self) -> str:
        """It takes a place before another, of an earlier level."""
        search, taken = self.search, self.graph.taken
        for node in self.order:
            for other in (one for one in self.level if self.level[one] < self.level[node]):
                is_waiting = other in self.graph.depth and holding(
                    other, taken[node], search.frontiers
                )
                is_due = taken[other] > taken[node] if other in taken else is_waiting
                if is_due and self.side.get(other) == self.side[node]:
                    return f"It takes {node} before {other}, which is nearer to where it began."
        if search.recurses and len(self.order) > 2:
            return f"It goes on from {self.order[1]} by calling itself, one branch at a time."
        return ""

    @property
    def has_two_ends(self) -> bool:
        return not self.graph.taken.keys().isdisjoint(self.graph.far_ends)

    @cached_property
    def wrong_move(self) -> str:
        """It goes on from a place that no move allows, or never finds one that a move leads to."""
        graph = self.graph
        if _may_be_mirrored(graph):
            return ""
        if illegal := next(illegal_move(graph), None):
            return illegal.seen
        kept = {*self.level, *graph.goals}
        last = len(self.order) - (bool(graph.goals) or not self.search.recording.whole)
        for node in (node for node in self.order[: max(1, last)] if node not in graph.goals):
            for other in (other for other in graph.moves(node) if other not in kept):
                if node != self.order[-1] or not self.attempt.right:
                    return f"It takes {node}, and never finds {other}, which is one move away."
        return ""

    @cached_property
    def repeat(self) -> str:
        again = (take.node for take in self.search.repeats)
        return next((f"It takes {node} a second time." for node in again), "")


def _may_be_mirrored(graph: TrueGraph) -> bool:
    """Whether the code may write a cell as (column, row), so that no move can be judged."""
    if not graph.search.problem.places or graph.taken.keys() <= graph.depth.keys():
        return False
    return all(f"({', '.join(n[1:-1].split(', ')[::-1])})" in graph.depth for n in graph.taken)
