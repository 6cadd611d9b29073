from random import Random
from typing import Any

from grader.steps import Args, Problem, SearchRules


class FewestStamps(SearchRules):
    unit, counts_start, nothing, noun = "stamps", False, -1, "way"
    legend = "Each number is the total so far."

    def inputs(self, rng: Random, size: int) -> Args:
        if size > 50:
            return rng.sample(range(9, 60), 5), rng.randint(size // 2, size)
        return rng.sample(range(1, 9), rng.randint(2, 3)), rng.randint(size - 2, 2 * size)

    def problem(self, values: list[int], postage: int) -> Problem[int]:
        return Problem(
            [0], [postage], lambda total: [total + v for v in values if total + v <= postage]
        )

    def is_valid(self, *args: Any) -> bool:
        return min(args[0], default=0) > 0 and 0 <= args[1] <= 100_000


FEWEST_STAMPS = FewestStamps()
