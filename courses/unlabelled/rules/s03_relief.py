from random import Random
from typing import Any

from grader.steps import Args, Problem, SearchRules

from .networks import both_ways, network


class FewestCrossings(SearchRules):
    unit, counts_start, nothing = "crossings", False, -1
    large_size = 3000

    def inputs(self, rng: Random, size: int) -> Args:
        names, ferries = network(rng, size)
        third, many = max(1, size // 3), max(size // 10, rng.randint(1, 2))
        depots, in_need = (
            rng.sample(end, min(many, third)) for end in (names[:third], names[-third:])
        )
        return ferries, depots, in_need + depots[:1] * (size < 50 and rng.random() < 0.1)

    def problem(self, ferries: Any, depots: list[str], in_need: list[str]) -> Problem[str]:
        near = both_ways(ferries)
        return Problem(depots, in_need, lambda island: near.get(island, []))

    def is_valid(self, *args: Any) -> bool:
        return bool(args[1] and args[2])


FEWEST_CROSSINGS = FewestCrossings()
