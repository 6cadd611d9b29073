from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property
from random import Random
from typing import Any

from grader.checks.spelling import spell
from grader.engine.call import Reply
from grader.steps import Attempt, Case, Evidence, Graph, Mistake, Model, check, graphs, undoing
from grader.steps import route_mistakes as common
from grader.steps.graphs import GraphRules
from grader.steps.puzzles import HIT_TO_COG
from grader.steps.routes import Probes
from grader.steps.slow_mistakes import LATE_MARKING_ADVICE, LIST_LOOKUP, too_slow
from grader.text import arrows

PATH, FORK = "a-b-c-d", "a-b-c-d a-e-f-g"


@cache
def _probe(routes: str) -> Case:
    return DISTANCES.sketch(routes) if routes else DISTANCES.case("a", Graph(a=[]))


def _try(evidence: Evidence[Any], routes: str) -> Attempt:
    return evidence.attempt(_probe(routes))


def _is_distances(answer: Any) -> bool:
    return isinstance(answer, dict) and all(type(value) is int for value in answer.values())


def _excesses(attempt: Attempt) -> set[int]:
    """By how much the distances are off. Empty unless exactly the right words are there."""
    answer, expected = attempt.answer, attempt.case.expected
    if not _is_distances(answer) or answer.keys() != expected.keys():
        return set()
    return {answer[word] - expected[word] for word in expected}


def _start_unmarked(evidence: Evidence[Any]) -> bool:
    attempt = _try(evidence, PATH)
    return evidence.failure.returned and (
        list(attempt.repeats) == ["a"]
        or _is_distances(attempt.answer)
        and attempt.answer.get("a") in (2, None)
        and attempt.answer.get("d") == 3
    )


def _counts_per_word(evidence: Evidence[Any]) -> bool:
    return (
        max(_excesses(evidence.failure), default=0) > 0
        and _try(evidence, PATH).right
        and max(_excesses(_try(evidence, FORK)), default=0) > 0
    )


def _late_marking(evidence: Evidence[Any]) -> bool:
    # Only a word with two parents is repeated.
    fork, diamond = _try(evidence, FORK), _try(evidence, "a-b-d-e a-c-d")
    return bool(evidence.failure.repeats) and not fork.repeats and "d" in diamond.repeats


def _one_less(case: Case, answer: Any) -> Any:
    return {word: n - 1 for word, n in answer.items()} if _is_distances(answer) else answer


def _with_the_start(case: Case, reply: Reply) -> Reply:
    """Unmarked, the start is left out, or is found again from a neighbour and expanded again."""
    start = case.args[0]
    if not _is_distances(reply.value) or reply.value.get(start) not in (None, 2):
        return reply
    once = [start, *(word for word in reply.expanded if word != start)]
    return replace(reply, value={**reply.value, start: 0}, expanded=once)


class Distances(GraphRules):
    sketches = "cat-cot", "cat-bat-hat-cat", "cat-cot-cop cat-cap-cop", "a-b-c-d-e-a"
    mistakes = [
        common.wrong_shape(
            _is_distances, "The answer is one dict, from each word to a whole number."
        ),
        Mistake(
            "one-too-many",
            lambda e: _excesses(e.failure) == {1} == _excesses(_try(e, FORK)),
            "Every distance is one too many. This step counts changes, so the start is at 0.",
        ),
        common.NO_VISITED,
        common.FORGETS_VISITED,
        Mistake(
            None,
            _start_unmarked,
            "The search leaves the start word out, or finds it again. It must count as visited, at "
            "distance 0, from the first. (In an `if`, 0 is false: test with `in`.)",
        ),
        common.UNORDERED,
        Mistake("depth-first", common.dives, common.DEPTH_FIRST_ADVICE),
        Mistake("counts-per-word", _counts_per_word, common.PER_WORD_ADVICE),
        Mistake("late-marking", _late_marking, LATE_MARKING_ADVICE),
        LIST_LOOKUP,
        Mistake(
            None,
            lambda e: too_slow(e) and common.is_guided(e),
            "A priority queue is slow when it fills up with repeats. Every change costs the same "
            "here, so a plain queue will do, and a word need join it only once.",
        ),
    ]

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

    def large(
        self, rng: Random, size: int = 700, hubs: int = 40, seconds: float | None = None
    ) -> Case:
        about = f"{size:,} words, nearly all on one level"
        graph = graphs.wide(rng, size, hubs)
        return self.graph(graph, seconds=seconds, expansions=5 * size, about=about, once=True)

    @cached_property
    def probes(self) -> Probes:
        return Probes([_probe(PATH)], [], [], [_probe("")], [], [_probe(PATH)], [_probe("a-b-c-a")])

    @cached_property
    def watched(self) -> Case:
        return self.large(Random(0))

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
