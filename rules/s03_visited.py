from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Any

from grader.steps import Case, Graph, Model, Reply, arrows, check, spell, undoing

from .built_in import graphs
from .built_in.dictionaries import random_words
from .built_in.graphs import GraphRules
from .built_in.puzzles import HIT_TO_COG


def _is_distances(answer: Any) -> bool:
    return isinstance(answer, dict) and all(type(value) is int for value in answer.values())


def _one_less(case: Case, answer: Any) -> Any:
    return {word: n - 1 for word, n in answer.items()} if _is_distances(answer) else answer


def _with_the_start(case: Case, reply: Reply) -> Reply:
    """Unmarked, the start is left out, or is found again from a neighbour and expanded again."""
    start = case.args[0]
    if not _is_distances(reply.value) or reply.value.get(start) not in (None, 2):
        return reply
    once = [start, *(word for word in reply.expanded if word != start)]
    return replace(reply, value={**reply.value, start: 0}, expanded=once)


def wide(rng: Random, size: int, hubs: int) -> Graph:
    """One level holds nearly every word, and each of them leads to the same few beyond it.

    Those few are asked about again and again, and come last in any list or queue.
    """
    start, *words = random_words(rng, size, 5)
    level, beyond = words[hubs:], words[:hubs]
    links = {word: [start, *beyond] for word in level} | dict.fromkeys(beyond, level)
    return Graph({start: level, **links})


class Distances(GraphRules):
    sketches = "cat-cot", "cat-bat-hat-cat", "cat-cot-cop cat-cap-cop", "a-b-c-d-e-a"

    def own_models(self) -> list[Model]:
        return [
            Model(
                "one-too-many",
                "makes every distance one too many",
                "This step counts changes, so the start is at 0.",
                mend=undoing(_one_less),
            ),
            Model(
                "unmarked-start",
                "leaves the start word out, or finds it again at distance 2",
                "It must count as visited, at distance 0, from the first. (In an `if`, 0 is false: "
                "test with `in`.)",
                mend=_with_the_start,
            ),
        ]

    def large(self, rng: Random, size: int = 700, hubs: int = 40) -> Case:
        about = f"{size:,} words, nearly all on one level"
        graph = wide(rng, size, hubs)
        return self.graph(graph, expansions=5 * size, about=about, once=True)

    @cached_property
    def multiplying_routes(self) -> Sequence[Case]:
        diamonds = "a-b-d-e-g-h-j a-c-d-f-g-i-j"
        return [self.sketch(f"{diamonds} j-k-m-n-p j-l-m-o-p"), self.sketch(diamonds)]

    def solve(self, *args: Any) -> dict[str, int]:
        return graphs.searched(*args).depth

    def accepts(self, case: Case, answer: Any) -> bool:
        return _is_distances(answer) and bool(answer == case.expected)

    def objection(self, case: Case, answer: Any) -> str:
        right = f"expected {spell(case.expected)}"
        for word, distance in case.expected.items() if _is_distances(answer) else ():
            if distance and answer.get(word) != distance:
                return f"{right}:  {arrows(graphs.searched(*case.args).route(word))}"
        return right

    def unseen(self, rng: Random) -> Sequence[Case]:
        return [self.graph(graphs.random_graph(rng, size)) for size in (2, 5)]

    @cached_property
    def showcase(self) -> Case:
        return self.graph(graphs.of_words([HIT_TO_COG.begin, *HIT_TO_COG.words]))

    @check(twin=False)
    def long_cycles(self, rng: Random) -> list[Case]:
        """Distances are right where ways part and join again"""
        routes = "cat-bat-bad cat-cot-dot", "a-b-c-d-e-f-g-h-a", "a-b-c-d a-e-d-f"
        return [*self.examples, *map(self.sketch, routes)]

    @check(speed=True, twin=False)
    def rings(self, rng: Random) -> list[Case]:
        """No word is expanded twice"""
        routes = "cat-cot-cop cat-cap-cop", "a-b-c-a", "a-b-c-d-e-f-a", "a-b-d-e-g a-c-d-f-g"
        return [self.sketch(route, once=True) for route in routes]

    @check(speed=True)
    def wide_level(self, rng: Random) -> list[Case]:
        """Asking "have I been here?" is quick on a wide level"""
        return [self.large(rng)]


DISTANCES = Distances()
