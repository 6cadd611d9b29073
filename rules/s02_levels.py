from collections.abc import Callable, Sequence
from functools import cached_property
from random import Random
from typing import Any

from grader.steps import Case, Model, undoing

from .built_in import graphs
from .built_in.graphs import GraphRules
from .built_in.neighbour_rules import is_words, same_words


def _is_levels(answer: Any) -> bool:
    return type(answer) is list and all(map(is_words, answer))


def _slip(id: str, does: str, advice: str, undo: Callable[[Case, list[Any]], list[Any]]) -> Model:
    mend = undoing(lambda case, answer: undo(case, answer) if type(answer) is list else answer)
    return Model(id, does, advice, mend=mend)


class Levels(GraphRules):
    both_ways = False
    sketches = "cat-cot-dot", "cat-bat cat-cot", "cat-bat-bad-bed cat-cot-dot-dog"

    def own_models(self) -> list[Model]:
        return [
            _slip(
                "missing-level",
                "leaves out level 0",
                "It holds the start word alone.",
                lambda case, levels: [[case.args[0]], *levels],
            ),
            _slip(
                "missing-level",
                "leaves out the last level",
                "A level belongs in the answer even if none of its words has children.",
                lambda case, levels: [*levels, case.expected[-1]],
            ),
            _slip(
                "empty-level",
                "adds an empty level",
                "Keep a level only if it has a word in it.",
                lambda case, levels: [level for level in levels if level != []],
            ),
            _slip(
                "reversed-levels",
                "gives the levels in reverse order",
                "Level 0, with the start word, comes first.",
                lambda case, levels: levels[::-1],
            ),
        ]

    def random(self, rng: Random, size: int) -> Case:
        return self.graph(graphs.random_graph(rng, size, both_ways=False))

    def solve(self, *args: Any) -> list[list[str]]:
        return graphs.searched(*args).waves

    def numbers(self, answer: Any) -> dict[str, Any]:
        levels = answer if _is_levels(answer) else []
        return {word: number for number, level in enumerate(levels) for word in level}

    def refusal(self, *args: Any) -> str:
        children = [args[0], *(child for word in args[1] for child in args[1](word))]
        return "In a tree no word is reached twice." if len(set(children)) < len(children) else ""

    def accepts(self, case: Case, answer: Any) -> bool:
        whole = type(answer) is list and len(answer) == len(case.expected)
        return whole and all(map(same_words, answer, case.expected))

    def unseen(self, rng: Random) -> Sequence[Case]:
        return [self.random(rng, size) for size in (2, 4)]

    @cached_property
    def showcase(self) -> Case:
        return self.sketch("hit-hot-dot-dog-cog hot-lot-log hit-bit-bat-bad bit-big")


LEVELS = Levels()
