from random import Random
from typing import Any

from grader.steps import Args, Problem, SearchRules

from .networks import both_ways, network


class CheapestTrip(SearchRules):
    returns, noun, unit = "route", "trip", "towns"
    large_size = 3000

    def inputs(self, rng: Random, size: int) -> Args:
        """A road that skips towns tends to cost more than the way through them."""
        names, links = network(rng, size)
        place = {name: number for number, name in enumerate(names)}
        roads = [(a, b, rng.randint(0, 2 * (place[a] - place[b]) ** 2)) for a, b in links]
        return roads, names[0], rng.choice(names[-2:])

    def problem(self, roads: Any, home: str, away: str) -> Problem[str]:
        near = both_ways([(a, b) for a, b, _ in roads])
        tolls = {frozenset((a, b)): toll for a, b, toll in roads}
        return Problem(
            [home],
            [away],
            lambda town: near.get(town, []),
            price=lambda *ends: tolls[frozenset(ends)],
        )

    def is_valid(self, *args: Any) -> bool:
        pairs = {frozenset((a, b)) for a, b, toll in args[0] if toll >= 0}
        return len(pairs) == len(args[0])


CHEAPEST_TRIP = CheapestTrip()
