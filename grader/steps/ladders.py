"""What the steps that search from one word to another have in common."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from random import Random
from typing import Any

from grader.checks.cases import Args, Case
from grader.checks.declared import check
from grader.checks.models import Model
from grader.checks.oracle import Problem
from grader.checks.spelling import spell
from grader.errors import BadInput
from grader.steps import dictionaries, puzzles
from grader.steps import ladder_suites as suites
from grader.steps.ladder_models import NEEDS_BEGIN_LISTED, UNLISTED_END, wrong_ideas
from grader.steps.puzzles import EXAMPLES, HIT_TO_COG, Puzzle
from grader.steps.routes import Probes
from grader.steps.search import ProblemRules
from grader.steps.shrinking import smaller_puzzles
from grader.words import WordGraph, english


class PuzzleRules(ProblemRules):
    """Its small graphs are word puzzles, which `arguments` writes as its input."""

    def refusal(self, *args: Any) -> str:
        return "The two ends must differ." if args[0] == args[1] else ""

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

    @cached_property
    def probes(self) -> Probes:
        shapes = puzzles.CHAINS, puzzles.FORKS, puzzles.RINGS, puzzles.LONELY, puzzles.LOOPS
        further = puzzles.DEAD_PATHS, puzzles.CYCLES, puzzles.STRAIGHT, puzzles.DETOURS
        return Probes(*(self.probe(*shape) for shape in (*shapes, *further)))

    @property
    def multiplying_routes(self) -> Sequence[Case]:
        return self.probe(*(dictionaries.diamonds(Random(0), count) for count in (6, 3)))

    def unseen(self, rng: Random) -> Sequence[Case]:
        return self.cases(puzzles.easy(rng))

    @property
    def showcase(self) -> Case:
        return self.probe(HIT_TO_COG)[0]

    @check(weight=3, twin=False)
    def small_puzzles(self, rng: Random) -> list[Case]:
        """Paths, forks and rings give the right answer, and the shortest way wins"""
        parts = suites.first_ladders, suites.no_ladders, suites.listed_or_not, suites.shortest_wins
        return [case for suite in parts for case in suite(self, rng)]


class EnglishRules(PuzzleRules):
    """It can be tried on real words."""

    def between(self, begin: str, end: str) -> Case:
        words = sorted(word for word in english() if len(word) == len(begin))
        if end not in words or begin == end:
            raise BadInput("Give two different English words of the same length.")
        given = [Puzzle(begin, end, words)]
        return self.cases(given, seconds=5, expansions=2 * len(words), about="English words")[0]


class ListRules(PuzzleRules):
    """Its input is two ends, and a list of the words that may be used."""

    def problem(self, begin: str, end: str, words: list[str]) -> Problem[str]:
        return Problem([begin], [end], WordGraph([begin, *words]))

    def common_models(self) -> Iterable[Model]:
        return [*super().common_models(), UNLISTED_END, NEEDS_BEGIN_LISTED, *wrong_ideas()]

    def why_illegal(self, name: str, *args: Any) -> str:
        return "" if name in [args[0], *args[2]] else "is not listed"

    def refusal(self, *args: Any) -> str:
        begin, end, words = args
        uneven = {len(end), *map(len, words)} != {len(begin)}
        return "All the words must have one length." if uneven else super().refusal(*args)

    def why_not(self, *args: Any) -> str:
        _, end, words = args
        return super().why_not() if end in words else f"{spell(end)} is not listed"


class LadderRules(ListRules, EnglishRules):
    """Its words use the letters a to z."""

    spelling = r"[a-z]+", "a word of the letters a to z"

    def smaller(self, *args: Any) -> Iterator[Args]:
        return smaller_puzzles(*args)

    def sized(self, size: int) -> Case:
        return self.cases(dictionaries.sparse(Random(0), size, size // 3, length=5))[0]

    @check(twin=False)
    def letters_and_positions(self, rng: Random) -> list[Case]:
        """Any one letter may change, to any other"""
        return suites.letters_and_positions(self, rng)

    @check(speed=True, twin=False)
    def crowded_words(self, rng: Random) -> list[Case]:
        """Very many routes, and dozens of neighbours a word, take little time"""
        return suites.crowded(self, rng)

    def sparse(
        self, rng: Random, size: int, rungs: int, seconds: float | None = None
    ) -> list[Case]:
        about = f"a ladder of about {rungs:,} words hidden among {size:,}"
        shape = dictionaries.sparse(
            rng, size, rungs, length=4 if size < 1000 else 5 if size < 50_000 else 6
        )
        return self.cases(shape, seconds=seconds, about=about)

    def crowded(
        self, rng: Random, width: int, depth: int, seconds: float | None = None
    ) -> list[Case]:
        about = f"{2 * width * depth**2:,} words that have dozens of neighbours each"
        return self.cases(dictionaries.crowded(rng, width, depth), seconds=seconds, about=about)

    def packed(self, rng: Random, width: int, seconds: float | None = None) -> list[Case]:
        about = f"a crowd of {26 * width**2:,} three-letter words"
        return self.cases([dictionaries.packed(rng, width)], seconds=seconds, about=about)

    def diamonds(self, rng: Random, seconds: float | None = None) -> list[Case]:
        shape = dictionaries.diamonds(rng, rng.randrange(24, 27))
        return self.cases(
            [shape], seconds=seconds, about="75 words with very many shortest ladders"
        )

    def real(self, rng: Random, seconds: float | None = None) -> list[Case]:
        return self.cases(dictionaries.real(rng), seconds=seconds, about="real five-letter words")


@cache
def _remembered(
    rules: PuzzleRules, begin: str, end: str, words: tuple[str, ...], **options: Any
) -> Case:
    return rules.cases([Puzzle(begin, end, list(words))], **options)[0]
