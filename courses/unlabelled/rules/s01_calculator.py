from random import Random

from grader.steps import Args, Problem, SearchRules


class FewestPresses(SearchRules):
    unit, counts_start, nothing, noun = "presses", False, -1, "way"

    def inputs(self, rng: Random, size: int) -> Args:
        largest = rng.randint(size, 2 * size)
        return rng.randint(0, largest), rng.randint(0, largest), largest

    def problem(self, shown: int, wanted: int, largest: int) -> Problem[int]:
        def moves(number: int) -> list[int]:
            return [to for to in (number * 2, number - 3, number + 6) if 0 <= to <= largest]

        return Problem([shown], [wanted], moves)

    def is_valid(self, *args: int) -> bool:
        return 0 <= min(args) <= max(args) == args[2] <= 100_000


FEWEST_PRESSES = FewestPresses()
