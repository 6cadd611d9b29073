"""What the steps that search from one word to another have in common."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from random import Random
from typing import Any

from grader.steps import (
    Args,
    BadInput,
    Case,
    Model,
    Problem,
    Puzzle,
    SearchRules,
    WordGraph,
    check,
    english,
    related,
    spell,
)

from . import dictionaries, puzzles, suites
from .ladder_models import NEEDS_BEGIN_LISTED, UNLISTED_END, wrong_ideas
from .puzzles import EXAMPLES, HIT_TO_COG
from .shrinking import smaller_puzzles


class WordRules(SearchRules):
    """A search from one word to another. Its input is the two ends, and a list of words."""

    noun = "ladder"
    spelling = r"[a-z]+", "a word of the letters a to z"

    def own_models(self) -> Iterable[Model]:
        return [UNLISTED_END, NEEDS_BEGIN_LISTED, *wrong_ideas()]

    def refusal(self, *args: Any) -> str:
        begin, end, words = args
        if {len(end), *map(len, words)} != {len(begin)}:
            return "All the words must have one length."
        return "The two ends must differ." if begin == end else ""

    def arguments(self, given: Puzzle) -> Args:
        return tuple(given)

    def cases(self, given: Iterable[Puzzle], **options: Any) -> list[Case]:
        return [self.case(*self.arguments(one), **options) for one in given]

    def probe(self, *given: Puzzle, **options: Any) -> list[Case]:
        """As `cases`, but the same objects each time, so that each is run only once."""
        return [_remembered(self, b, e, tuple(words), **options) for b, e, words in given]

    @property
    def examples(self) -> Sequence[Case]:
        return self.probe(*EXAMPLES, *puzzles.FORKS, *puzzles.PENTAGONS, *puzzles.RINGS)

    @property
    def dead_ends(self) -> Sequence[Case]:
        return self.probe(puzzles.LOOPS[0], puzzles.CYCLE)

    @property
    def multiplying_routes(self) -> Sequence[Case]:
        return self.probe(*(dictionaries.diamonds(Random(0), count) for count in (6, 3)))

    def unseen(self, rng: Random) -> Sequence[Case]:
        return self.cases(puzzles.easy(rng))

    def to_trace(self, rng: Random) -> Case:
        """It has a longer way round too, so that a wrong search finds a wrong ladder."""
        while True:
            begin, *words = related(rng, 7)
            end, graph = rng.choice(words[-3:]), WordGraph([begin, *words])
            route = Problem([begin], [end], graph).route()
            others = WordGraph([word for word in words if word not in route[1:2]])
            if 2 < len(route) < len(Problem([begin], [end], others).route()):
                return self.cases([Puzzle(begin, end, rng.sample(words, len(words)))])[0]

    @property
    def showcase(self) -> Case:
        return self.probe(HIT_TO_COG)[0]

    @check(weight=3, twin=False)
    def small_puzzles(self, rng: Random) -> list[Case]:
        """Paths, forks and rings give the right answer, and the shortest way wins"""
        parts = suites.first_ladders, suites.no_ladders, suites.listed_or_not, suites.shortest_wins
        return [case for suite in parts for case in suite(self, rng)]

    def between(self, begin: str, end: str) -> Case:
        words = sorted(word for word in english() if len(word) == len(begin))
        if end not in words or begin == end:
            raise BadInput("Give two different English words of the same length.")
        given = [Puzzle(begin, end, words)]
        return self.cases(given, seconds=5, expansions=2 * len(words), about="English words")[0]

    def problem(self, begin: str, end: str, words: list[str]) -> Problem[str]:
        return Problem([begin], [end], WordGraph([begin, *words]))

    def why_illegal(self, name: str, *args: Any) -> str:
        return "" if name in [args[0], *args[2]] else "is not listed"

    def why_not(self, *args: Any) -> str:
        _, end, words = args
        return super().why_not() if end in words else f"{spell(end)} is not listed"

    def smaller(self, *args: Any) -> Iterator[Args]:
        return smaller_puzzles(*args)

    def sized(self, size: int) -> Case:
        return self.cases(dictionaries.sparse(Random(0), size, size // 3, length=5))[0]

    def sparse(self, rng: Random, size: int, rungs: int) -> list[Case]:
        about = f"a ladder of about {rungs:,} words hidden among {size:,}"
        shape = dictionaries.sparse(
            rng, size, rungs, length=4 if size < 1500 else 5 if size < 50_000 else 6
        )
        return self.cases(shape, about=about)

    def crowded(self, rng: Random, width: int, depth: int) -> list[Case]:
        about = f"{2 * width * depth**2:,} words that have dozens of neighbours each"
        return self.cases(dictionaries.crowded(rng, width, depth), about=about)

    def packed(self, rng: Random, width: int) -> list[Case]:
        about = f"a crowd of {26 * width**2:,} three-letter words"
        # On 650 words most right programs need under 300 million instructions, and no slow one.
        [trial] = self.cases([dictionaries.packed(Random(0), 5)], about="a crowd", seconds=0.012)
        return self.cases([dictionaries.packed(rng, width)], about=about, trial=trial)

    def diamonds(self, rng: Random) -> list[Case]:
        shape = dictionaries.diamonds(rng, rng.randrange(24, 27))
        return self.cases([shape], about="75 words with very many shortest ladders")

    def real(self, rng: Random) -> list[Case]:
        return self.cases(dictionaries.real(rng), about="real five-letter words")


@cache
def _remembered(
    rules: WordRules, begin: str, end: str, words: tuple[str, ...], **options: Any
) -> Case:
    return rules.cases([Puzzle(begin, end, list(words))], **options)[0]
