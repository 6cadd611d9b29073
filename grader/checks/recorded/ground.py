"""A recorded search, set against the true graph: its levels, its sides and its shortest routes."""

import re
from functools import cached_property
from typing import Literal, NamedTuple

from grader.checks.recorded.holders import Holder
from grader.checks.recorded.search import RecordedSearch, Take
from grader.text import count

Kind = Literal[
    "illegal", "repeat", "order", "half level", "number", "missed", "left", "passed", "meeting"
]


class WrongMove(NamedTuple):
    time: int
    kind: Kind
    nodes: tuple[str, ...]
    sentence: str


class Ground:
    def __init__(self, search: RecordedSearch) -> None:
        self.search, self.takes, self.edges = search, search.takes, search.stage.edges
        ends = search.stage.all_starts, search.stage.all_goals
        self.roots, self.goals = ends if self.takes[0].node in ends[0] else ends[::-1]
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

    @cached_property
    def far_ends(self) -> list[str]:
        """The goals that a second search starts from."""
        search, first = self.search, self.takes[0].time
        given = search.steps[0].variables.items()
        names = [name for name, value in given if search.stage.name_of((value,)) in self.goals]

        def is_seeded_with_it(holder: Holder) -> bool:
            made_by = search.line(search.steps[holder.versions[0].time].place)
            is_named = any(re.search(rf"[\[{{(] *{name}\b", made_by) for name in names)
            return is_named or holder in search.frontiers or search.stage.two_sided

        seeds = {node for h in search.seeded if is_seeded_with_it(h) for node in h.at(first - 1)}
        return [goal for goal in self.goals if goal in seeds and goal not in self.roots]

    @cached_property
    def sides(self) -> dict[str, str]:
        """The end that each node was first reached from."""
        sides = dict.fromkeys(self.roots, self.roots[0]) | {end: end for end in self.far_ends}
        for take in self.takes:
            for other in self.edges(take.node) if take.node in sides else ():
                sides.setdefault(other, sides[take.node])
        return sides

    @cached_property
    def needed(self) -> dict[str, int]:
        """The nodes of the shortest routes, the nearest first. With no goal, every node."""
        if not self.goals:
            return self.depth
        best = min((self.depth[goal] for goal in self.goals if goal in self.depth), default=-1)
        kept = {goal for goal in self.goals if self.depth.get(goal) == best}
        for node, depth in reversed(self.depth.items()):
            if depth < best and any(n in kept and self.depth[n] > depth for n in self.edges(node)):
                kept.add(node)
        return {node: depth for node, depth in self.depth.items() if node in kept}

    @property
    def answered(self) -> bool:
        """It returned something that may stand for a route."""
        value = self.search.steps[-1].value
        return self.search.recording.whole and getattr(value, "size", value) not in (0, -1, None)

    def away(self, node: str) -> str:
        root = self.roots[0] if len(self.roots) == 1 else "a start"
        return f"{count(self.depth[node], 'move')} from {root}"


def holding(node: str, time: int, holders: list[Holder]) -> Holder | None:
    return next((holder for holder in holders if node in holder.at(time)), None)
