import runpy
from pathlib import Path
from random import Random

from grader.steps import Args, Problem, SearchRules

EXERCISES = Path(__file__).parents[1] / "exercises"
DISHES = list(runpy.run_path(str(EXERCISES / "kitchen.py"))["load"](EXERCISES / "menu").values())
NAMES = sorted({name for dish in DISHES for name in dish})


def companions(name: str) -> list[str]:
    return sorted({other for dish in DISHES if name in dish for other in dish} - {name})


class Degrees(SearchRules):
    returns, nothing, noun, unit = "route", None, "chain", "ingredients"
    large_inputs = None  # The menu is small. The plain tests make a large one.

    def inputs(self, rng: Random, size: int) -> Args:
        return *rng.choices(NAMES, k=2), "menu"

    def problem(self, first: str, last: str, folder: str) -> Problem[str]:
        return Problem([first], [last], companions)

    def is_valid(self, *args: str) -> bool:
        return args[2] == "menu" and set(args[:2]) <= set(NAMES)

    def sized(self, size: int) -> None:
        """There is only one menu, so there is no growth to chart."""


DEGREES = Degrees()
