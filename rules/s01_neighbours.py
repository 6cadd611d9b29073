from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from random import Random
from string import ascii_lowercase
from typing import Any

from grader.steps import (
    ENDS,
    POSITION_ADVICE,
    Args,
    Case,
    Graph,
    Model,
    NamedProblem,
    Reply,
    Rules,
    changed,
    check,
    count,
    raising,
    related,
    solved_by,
    undoing,
)

from .built_in import puzzles
from .built_in.neighbour_models import missing_letter
from .built_in.neighbour_rules import NeighbourRules
from .built_in.shrinking import plainer_words
from .built_in.wrong_joins import WRONG_COMPARISONS, Joins


def _differences(a: str, b: str) -> int:
    return len(set(enumerate(a)) - set(enumerate(b)))


def _are_uneven(case: Case) -> bool:
    return len(case.args[0]) != len(case.args[1])


def _for_uneven_words(case: Case, reply: Reply) -> Reply:
    reply = raising(_are_uneven, "IndexError", "ValueError")(case, reply)
    return replace(reply, value=False) if _are_uneven(case) else reply


def _ignoring(which: str) -> Model:
    def misread(case: Case) -> list[Case]:
        kept = slice(1, None) if ENDS[which] == 0 else slice(-1)
        return [replace(case, args=tuple(word[kept] for word in case.args))]

    return Model("missing-position", f"never looks at the {which} letter", POSITION_ADVICE, misread)


def _comparing(joins: Joins) -> Callable[[Case], list[Case]]:
    return partial(solved_by, lambda a, b: len(a) == len(b) and a != b and bool(joins(a, b)))


class OneApart(Rules):
    spelling = r"[a-z]+", "a word of the letters a to z"

    def own_models(self) -> list[Model]:
        uneven = "Words of unequal length are never one apart. Test that first: "
        return [
            Model(
                "wrong-type",
                "decides rightly, but does not always return True or False",
                "Every way out needs a `return`, of one of those two.",
                mend=undoing(
                    lambda case, answer: bool(answer) if answer in (None, 0, 1) else answer
                ),
            ),
            Model(
                "own-neighbour",
                "takes a word to be one apart from itself",
                "Equal words differ in no position. The task asks for exactly one.",
                mend=undoing(lambda case, answer: answer if len(set(case.args)) > 1 else False),
            ),
            Model(
                "unequal-lengths",
                "goes wrong when the words have different lengths",
                uneven + "zip, for one, stops quietly at the end of the shorter word.",
                mend=undoing(lambda case, answer: False if _are_uneven(case) else answer),
            ),
            Model(
                "unequal-lengths",
                "raises an error when the words have different lengths",
                uneven + "the shorter word lacks some of the positions.",
                mend=_for_uneven_words,
            ),
            *map(_ignoring, ENDS),
            *(comparison.model(_comparing) for comparison in WRONG_COMPARISONS),
        ]

    def solve(self, *args: Any) -> bool:
        a, b = args
        return len(a) == len(b) and _differences(a, b) == 1

    def objection(self, case: Case, answer: Any) -> str:
        a, b = case.args
        if len(a) != len(b):
            return "expected False: their lengths differ"
        return f"expected {case.expected}: they differ in {count(_differences(a, b), 'position')}"

    @cached_property
    def examples(self) -> Sequence[Case]:
        others = "cot", "dog", "cat", "cots", "act", "bat", "cab", "cog", "bit", "at", "tat", "tab"
        repeating = [self.case("see", other) for other in ("set", "sse", "ese", "bee", "sit")]
        return [
            *(self.case("cat", other) for other in others),
            self.case("cats", "cat"),
            *repeating,
        ]

    def unseen(self, rng: Random) -> Sequence[Case]:
        word, _, others = puzzles.disguised(puzzles.chain(5, length=4), rng)
        return [self.case(word, other) for other in others]

    def to_trace(self, rng: Random) -> Case:
        return self.case(*rng.sample(related(rng, 4), 2))

    @property
    def showcase(self) -> Case:
        return self.case("hit", "hot")

    def named_problem(self, case: Case, answer: Any) -> NamedProblem:
        a, b = case.args
        return NamedProblem([a], [], Graph({a: [b] * case.expected}), is_search=False)

    def smaller(self, *args: Any) -> Iterator[Args]:
        return (tuple(words) for words in plainer_words(list(args)) if all(words))


class Neighbours(NeighbourRules):
    spelling = r"[a-z]+", "a word of the letters a to z"

    def own_models(self) -> list[Model]:
        return list(map(missing_letter, ascii_lowercase))

    def pack(self, words: Collection[str]) -> set[str]:
        return set(words)

    def unpack(self, dictionary: Any) -> list[str]:
        return sorted(dictionary)

    @check(twin=False)
    def every_change(self, rng: Random) -> Iterator[Case]:
        """neighbours tries every letter in every position"""
        for word in ("cat", "stone"):
            for i in range(len(word)):
                yield self.among(word, [changed(word, i, x) for x in ascii_lowercase])

    @check(speed=True, twin=False)
    def many_words(self, rng: Random) -> list[Case]:
        """neighbours stays quick when the dictionary is large"""
        return [self.large(rng, size=10_000, calls=50)]


ONE_APART: Rules = OneApart()
NEIGHBOURS = Neighbours()
