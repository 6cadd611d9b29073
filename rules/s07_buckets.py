import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from random import Random
from string import ascii_lowercase as LETTERS
from typing import Any

from grader.steps import (
    ENDS,
    POSITION_ADVICE,
    Args,
    Case,
    Each,
    Graph,
    Model,
    NamedProblem,
    Rules,
    check,
    raising,
    related,
    shorter,
    solved_by,
    spell,
    undoing,
)

from .built_in import neighbour_rules as common
from .built_in.dictionaries import patterns, random_words
from .built_in.neighbour_models import finding_only
from .built_in.neighbour_rules import is_words, same_words
from .built_in.puzzles import chain, disguised
from .built_in.shrinking import plainer_words

ALPHABETS = ["αβγδεζηθικλμ", "абвгдежзиклм", "あいうえおかきくけこ", "àéîõüçñßøåæœ", "0123456789"]
ALPHABETS += ["AaBbCcDdEeFf", "कखगहदािीुूें"]  # Capitals count, and so do vowel signs.


def foreign_words(rng: Random, count: int = 7) -> list[str]:
    return disguised(chain(count + 1), rng, rng.choice(ALPHABETS)).words


def _is_buckets(answer: Any) -> bool:
    return isinstance(answer, dict) and all(map(is_words, answer.values()))


def _never_blanking(which: str) -> Model:
    def misread(case: Case) -> list[Case]:
        kept = {key: words for key, words in case.expected.items() if key[ENDS[which]] != "*"}
        return solved_by(lambda words: kept, case)

    return Model("missing-position", f"never blanks the {which} letter", POSITION_ADVICE, misread)


def _with_stars(case: Case, answer: Any) -> Any:
    if not _is_buckets(answer):
        return answer
    return {re.sub(r"[_?.# -]", "*", str(key)): words for key, words in answer.items()}


def _lacks_a_bucket(case: Case) -> bool:
    asked, buckets = case.args
    words = asked if isinstance(asked, Each) else [asked]
    return any(pattern not in buckets for word in words for pattern in patterns(word))


class BuildBuckets(Rules):
    def own_models(self) -> list[Model]:
        advice = "The task's patterns have a * in that place."
        does = "blanks a letter with another sign"
        wildcard = Model("wrong-wildcard", does, advice, mend=undoing(_with_stars))
        return [*map(_never_blanking, ENDS), wildcard]

    def solve(self, *args: Any) -> dict[str, list[str]]:
        pairs = sorted((key, word) for word in args[0] for key in patterns(word))
        return {key: [word for _, word in run] for key, run in groupby(pairs, lambda p: p[0])}

    @check(speed=True)
    def many_words(self, rng: Random) -> list[Case]:
        """Thousands of words are sorted into buckets in time"""
        return [self.case(random_words(rng, 2000, 4), about="2,000 words")]

    def accepts(self, case: Case, answer: Any) -> bool:
        return _is_buckets(answer) and not self._wrong_keys(case, answer)

    def objection(self, case: Case, answer: Any) -> str:
        if not _is_buckets(answer):
            return super().objection(case, answer)
        key = self._wrong_keys(case, answer)[0]
        if key not in case.expected:
            return f"but {spell(key)} is no word's pattern"
        return f"but {spell(key)} should hold {spell(case.expected[key])}"

    def _wrong_keys(self, case: Case, answer: dict[Any, list[str]]) -> list[Any]:
        right = case.expected
        right_keys = {key for key in right if same_words(answer.get(key), right[key])}
        return [key for key in right | answer if key not in right_keys]

    @cached_property
    def examples(self) -> Sequence[Case]:
        return [self.case(words.split()) for words in ("cat", "hit hot", "кот кит", "see set")]

    def unseen(self, rng: Random) -> Sequence[Case]:
        return [self.case(foreign_words(rng, count)) for count in (2, 4)]

    def smaller(self, *args: Any) -> Iterator[Args]:
        yield from ((words,) for words in shorter(args[0]))
        plainer = plainer_words(args[0]) if args[0] else ()
        yield from ((words,) for words in plainer if all(words) and len(set(words)) == len(words))

    @property
    def showcase(self) -> Case:
        return self.examples[1]

    def to_trace(self, rng: Random) -> Case:
        return self.case(related(rng, 3))

    def sized(self, size: int) -> Case:
        return self.case(random_words(Random(0), size, 4))

    def named_problem(self, case: Case, answer: Any) -> NamedProblem:
        words = case.args[0] or [""]
        graph = Graph({word: patterns(word) for word in words})
        return NamedProblem(words, [], graph, is_search=False)


class BucketNeighbours(common.NeighbourRules):
    def own_models(self) -> list[Model]:
        return [
            Model(
                "missing-bucket",
                "raises an error when a pattern has no bucket",
                "A pattern that no listed word has is not in the dict. It gives no neighbours.",
                mend=raising(_lacks_a_bucket, "KeyError", "TypeError"),
            ),
            Model(
                "missing-letter",
                "finds only the neighbours that need a letter from a to z",
                "The buckets already hold the neighbours, so no alphabet is needed.",
                finding_only(
                    lambda word, other: all(b in a + LETTERS for a, b in zip(word, other))
                ),
                is_slip=False,
            ),
        ]

    @check(twin=False)
    def shared_buckets(self, rng: Random) -> list[Case]:
        """The same buckets serve one call after another"""
        return [self.among(Each(["at", "it", "at"]), ["at", "it", "an"])]

    @check(speed=True)
    def many_buckets(self, rng: Random) -> list[Case]:
        """Finding neighbours stays quick when there are many buckets"""
        return [self.large(rng, size=2000, calls=500)]

    def pack(self, words: Collection[str]) -> dict[str, list[str]]:
        return BUILD_BUCKETS.solve(sorted(set(words)))

    def unpack(self, dictionary: Any) -> list[str]:
        return sorted({word for bucket in dictionary.values() for word in bucket})

    @property
    def examples(self) -> Sequence[Case]:
        return [*super().examples, self.probe("кот", "кит")]

    def unseen(self, rng: Random) -> Sequence[Case]:
        words = foreign_words(rng)
        return [self.among(word, words) for word in (*words[:2], words[0] * 2)]


BUILD_BUCKETS: BuildBuckets = BuildBuckets()
BUCKET_NEIGHBOURS = BucketNeighbours()
