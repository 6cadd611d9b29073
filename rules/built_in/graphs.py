"""Graphs for the steps that are handed a `neighbours` function."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import chain
from random import Random
from typing import Any

from grader.steps import (
    Args,
    Atoms,
    Attempt,
    BadInput,
    Case,
    Graph,
    NamedProblem,
    Rules,
    Symptom,
    Waves,
    WordGraph,
    related,
)

from .dictionaries import random_words
from .shrinking import smaller_graphs

Link = tuple[str, str]


def linked(links: Iterable[Link], both_ways: bool = True) -> Graph:
    graph = Graph()
    for word, other in links:
        graph.setdefault(word, []).append(other)
        graph.setdefault(other, []).extend([word] * both_ways)
    return graph


def drawn(routes: str, both_ways: bool = True) -> Graph:
    """A graph from a sketch such as "a-b-c a-d"."""
    stops = [route.split("-") for route in routes.split()]
    return linked((link for route in stops for link in zip(route, route[1:])), both_ways)


def of_words(words: Sequence[str]) -> Graph:
    edges = WordGraph(words)
    return Graph({word: edges(word) for word in words})


def typed_graph(
    ends: Sequence[str], routes: list[list[str]] | Graph, both_ways: bool = True
) -> Graph:
    """From routes such as cat-cot-dot; or from plain words, which are joined if one apart."""
    if isinstance(routes, Graph):  # It was typed as a dict.
        if both_ways and any(a not in routes(b) for a in routes for b in routes(a)):
            raise BadInput("In this step, each link must be listed from both of its ends.")
        return Graph({word: routes(word) for word in chain(ends, routes, *routes.values())})
    words = list(dict.fromkeys([*ends, *(word for route in routes for word in route)]))
    if both_ways and all(len(route) == 1 for route in routes):
        return of_words(words)
    links = dict.fromkeys(link for route in routes for link in zip(route, route[1:]))
    graph = linked(links, both_ways)
    return Graph({word: list(dict.fromkeys(graph(word))) for word in words})


def random_graph(rng: Random, size: int, extra_links: int = 0, both_ways: bool = True) -> Graph:
    """A random tree, whose root is the first word, and then some links that make cycles."""
    words = random_words(rng, size, 3)
    links = [(rng.choice(words[max(0, i - 4) : i]), words[i]) for i in range(1, size)]
    pairs = ((a, b) for i, b in enumerate(words) for a in words[:i]) if extra_links else ()
    unused = [pair for pair in pairs if pair not in links]
    links += rng.sample(unused, min(extra_links, len(unused)))
    graph = linked(links, both_ways)
    for others in graph.values():
        rng.shuffle(others)
    return graph


def searched(start: str, graph: Graph) -> Waves[str]:
    return Waves(graph, [start]).spread()


class GraphRules(Rules):
    """Its input is a start and a `neighbours` function."""

    both_ways = True
    sketches: Sequence[str] = ()  # The examples, as `drawn` reads them.

    @cached_property
    def examples(self) -> Sequence[Case]:
        return list(map(self.sketch, self.sketches))

    def graph(self, graph: Graph, **options: Any) -> Case:
        return self.case(next(iter(graph)), graph, **options)

    def sketch(self, routes: str, **options: Any) -> Case:
        return self.graph(drawn(routes, self.both_ways), **options)

    def from_typed(self, *args: Any) -> Args:
        return args[0], typed_graph(args[:1], args[1], self.both_ways)

    def numbers(self, answer: Any) -> dict[str, Any]:
        """The level that an answer gives each word."""
        return answer if isinstance(answer, dict) else {}

    def named_problem(self, case: Case, answer: Any) -> NamedProblem:
        start, graph = case.args
        given, right = self.numbers(answer), self.numbers(case.expected)
        faults = {w: f"{given[w]}, not {n}" for w, n in right.items() if given.get(w, n) != n}
        faults |= {word: "missing" for word in right if given and word not in given}
        levels = given if isinstance(answer, list) else {}
        return NamedProblem(
            [start], [], graph, faults=faults, levels=levels, read=partial(_word_in, graph)
        )

    def symptom(self, attempt: Attempt) -> Symptom:
        given, right = self.numbers(attempt.answer), self.numbers(attempt.case.expected)
        if given and right.keys() - given.keys():
            return "gave up"
        late = (type(given.get(word)) is int and given[word] > n for word, n in right.items())
        return "too long" if any(late) else "other"

    def to_trace(self, rng: Random) -> Case:
        words = related(rng, rng.randint(6, 7))
        if self.both_ways:
            return self.graph(of_words(words))
        links = [(rng.choice(words[max(0, i - 4) : i]), words[i]) for i in range(1, len(words))]
        return self.graph(linked(links, both_ways=False))

    def sized(self, size: int) -> Case:
        return self.graph(random_graph(Random(0), size, 0, self.both_ways))

    def smaller(self, *args: Any) -> Iterator[Args]:
        return ((start, graph) for [start], graph in smaller_graphs([args[0]], args[1]))


def _word_in(graph: Graph, atoms: Atoms) -> str | None:
    return atoms[0] if len(atoms) == 1 and atoms[0] in graph else None
