"""What the functions that list one word's neighbours have in common."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from random import Random
from typing import Any

from grader.steps import (
    ENDS,
    Args,
    BadInput,
    Case,
    Each,
    Graph,
    Model,
    NamedProblem,
    Rules,
    WordGraph,
    changed,
    related,
    shorter,
    spell,
)

from . import dictionaries, puzzles
from .neighbour_models import OWN_NEIGHBOUR, missing_position, wrong_neighbours
from .shrinking import plainer_words


def is_words(answer: Any) -> bool:
    return isinstance(answer, list) and all(type(word) is str for word in answer)


def same_words(answer: Any, expected: list[str]) -> bool:
    return is_words(answer) and sorted(answer) == sorted(expected)


class NeighbourRules(Rules):
    """The first argument is a word, and the second stands for a dictionary."""

    growth = 0

    @abstractmethod
    def pack(self, words: Collection[str]) -> Any: ...

    @abstractmethod
    def unpack(self, dictionary: Any) -> list[str]: ...

    def common_models(self) -> Iterable[Model]:
        return [OWN_NEIGHBOUR, *map(missing_position, ENDS), *wrong_neighbours()]

    def among(self, word: str | Each, words: Collection[str], **options: Any) -> Case:
        return self.case(word, self.pack(words), **options)

    @cache  # noqa: B019 (there is one instance a step, and it lives as long as the process)
    def probe(self, word: str, *words: str) -> Case:
        return self.among(word, words)

    def from_typed(self, *args: Any) -> Args:
        word, given = args
        if isinstance(given, dict) and self.pack(self.unpack(given)).keys() != given.keys():
            raise BadInput("These are not the buckets of their words. Type the words alone.")
        return word, given if isinstance(given, dict) else self.pack(given)

    def solve(self, *args: Any) -> Any:
        word, graph = args[0], WordGraph(self.unpack(args[1]))
        return list(map(graph, word)) if isinstance(word, Each) else sorted(graph(word))

    def accepts(self, case: Case, answer: Any) -> bool:
        if not isinstance(case.args[0], Each):
            return same_words(answer, case.expected)
        whole = isinstance(answer, list) and len(answer) == len(case.expected)
        return whole and all(map(same_words, answer, case.expected))

    def objection(self, case: Case, answer: Any) -> str:
        return f"expected {spell(case.expected)}" + (" in any order" if case.expected[1:] else "")

    @property
    def examples(self) -> Sequence[Case]:
        return [
            self.probe("cat", "cot", "dog"),
            self.probe("cat", "cat", "bat", "cot", "cab"),
            self.probe("cat", "act", "cart", "at"),
            self.probe("see", "set", "bee", "sit", "stt", "sue", "ese"),
            self.probe("aa", "ba", "ab", "zb", "bb", "za", "az"),
        ]

    def unseen(self, rng: Random) -> Sequence[Case]:
        _, end, words = puzzles.disguised(puzzles.chain(7), rng)
        return [self.among(word, set(words) - {word}) for word in (end, *words[:2], end * 2)]

    def smaller(self, *args: Any) -> Iterator[Args]:
        word, words = args[0], self.unpack(args[1])
        for kept in shorter(words):
            yield word, self.pack(kept)
        for new_word, *new_words in () if isinstance(word, Each) else plainer_words([word, *words]):
            if all(new_words) and len(set(new_words)) == len(words):
                yield new_word, self.pack(new_words)

    @property
    def showcase(self) -> Case:
        return self.probe("hot", "hit", "hot", "dot", "dog", "lot", "log", "cog", "hop")

    def named_problem(self, case: Case, answer: Any) -> NamedProblem:
        word = case.args[0]
        found = answer if is_words(answer) else []
        faults = {other: "no neighbour" for other in found if other not in case.expected}
        faults |= {
            other: "missing" for other in case.expected if is_words(answer) and other not in found
        }
        claimed = [[word, other] for other in found]
        graph = Graph({word: case.expected})
        return NamedProblem([word], [], graph, claimed=claimed, faults=faults, is_search=False)

    def to_trace(self, rng: Random) -> Case:
        words = related(rng, 5)
        return self.among(rng.choice(words[1:3]), words)

    def sized(self, size: int) -> Case:
        return self.large(Random(0), size, calls=10)

    def large(self, rng: Random, size: int, calls: int) -> Case:
        words = dictionaries.random_words(rng, size - calls, 6)
        # No two of the words asked about share a neighbour, so removing one does no harm.
        asked = list({word[:3]: word for word in reversed(words[: 2 * calls])}.values())[:calls]
        near = {changed(word, rng.randrange(6), rng.choice(word)) for word in asked[::2]}
        about = f"{calls} words, one call each, with a dictionary of {size:,}"
        return self.among(Each(asked), {*words, *near}, about=about)
