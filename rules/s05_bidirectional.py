from collections.abc import Iterable, Iterator
from itertools import permutations
from random import Random
from string import ascii_lowercase as LETTERS
from typing import Any

from grader.steps import Args, Case, Model, Problem, Puzzle, check

from .built_in import graphs, puzzles
from .built_in.dictionaries import random_words
from .built_in.ladders import WordRules
from .built_in.shrinking import smaller_graphs

# The stub states this. Two-sided searches need 250 to 2,200 calls, and one-sided ones over 29,000.
MAX_EXPANSIONS = 10_000


class TwoTrees:
    """Two ternary trees of millions of words, made on demand, and joined by one link.

    Words are numbered as in a heap, the first tree's even and the second's odd, and then scrambled.
    """

    _SPACE = 26**6
    _SIZE = (3**15 - 1) // 2

    def __init__(self, rng: Random, depths: tuple[int, int]) -> None:
        """The link joins a random word at each depth."""
        self._shift = rng.randrange(self._SPACE)
        self._factor = 26 * rng.randrange(10**6, 10**7) + 1
        self._inverse = pow(self._factor, -1, self._SPACE)
        self.roots = self._word(0), self._word(1)
        self.joints = [
            self._word(2 * ((3**depth - 1) // 2 + rng.randrange(3**depth)) + side)
            for side, depth in enumerate(depths)
        ]
        self.extra = graphs.linked([(self.joints[0], self.joints[1])])

    def __call__(self, word: str) -> list[str]:
        extra = self.extra(word)
        if len(word) != 6 or not set(word) <= set(LETTERS):
            return extra
        value = sum(LETTERS.index(letter) * 26**i for i, letter in enumerate(word))
        node, side = divmod((value - self._shift) * self._inverse % self._SPACE, 2)
        family = [(node - 1) // 3, 3 * node + 1, 3 * node + 2, 3 * node + 3]
        inside = [x for x in family if 0 <= x < self._SIZE and node < self._SIZE]
        return sorted([self._word(2 * x + side) for x in inside] + extra)

    def _word(self, number: int) -> str:
        value = (number * self._factor + self._shift) % self._SPACE
        return "".join(LETTERS[value // 26**i % 26] for i in range(6))


class MeetInTheMiddle(WordRules):
    spelling = r".+", "a word"

    def own_models(self) -> Iterable[Model]:
        return ()  # It has no list of words to misread.

    def refusal(self, *args: Any) -> str:
        return "The two ends must differ." if args[0] == args[1] else ""

    def why_illegal(self, name: str, *args: Any) -> str:
        return ""

    def why_not(self, *args: Any) -> str:
        return "there is no ladder"

    def arguments(self, given: Puzzle) -> Args:
        begin, end, words = given
        return begin, end, graphs.of_words(list(dict.fromkeys([begin, *words, end])))

    def from_typed(self, *args: Any) -> Args:
        return *args[:2], graphs.typed_graph(args[:2], args[2])

    def problem(self, begin: str, end: str, words: Any) -> Problem[str]:
        return Problem([begin], [end], words, from_both_ends=True)

    def read(self, atoms: tuple[Any, ...], like: Any) -> str | None:
        return atoms[0] if len(atoms) == 1 and type(atoms[0]) is str else None

    def smaller(self, *args: Any) -> Iterator[Args]:
        return ((*ends, graph) for ends, graph in smaller_graphs(list(args[:2]), args[2]))

    @property
    def showcase(self) -> Case:
        words = "bit bat big hat had hot dot lot dog log cog cop cob mop map mob"
        return self.probe(puzzles.puzzle("hit", "cog", words))[0]

    def sized(self, size: int) -> Case:
        """A ternary tree round each end, and one link between them."""
        links = [(f"{x}{i}", f"{x}{(i - 1) // 3}") for x in "ab" for i in range(1, size // 2)]
        return self.case("a0", "b0", graphs.linked([*links, (f"a{size // 6}", "b1")]))

    def labelled(self, rng: Random, size: int, extra_links: int) -> Case:
        """A random graph whose words are only labels."""
        graph = graphs.random_graph(rng, size, extra_links)
        return self.case(*rng.sample(sorted(graph), 2), graph)

    def far_apart(self, rng: Random, depths: tuple[int, int] = (5, 5)) -> Case:
        trees = TwoTrees(rng, depths)
        return self._huge(*trees.roots, trees, "two ends far apart, among millions of words")

    def cut_off(self, rng: Random) -> list[Case]:
        trees = TwoTrees(rng, (5, 5))
        island = random_words(rng, 4, 5)
        trees.extra = graphs.linked(zip(island, island[1:]))
        about = "one end on a small island, and the other among millions of words"
        ends = permutations([trees.roots[0], island[0]])
        return [self._huge(a, b, trees, about) for a, b in ends]

    def many_routes(self, rng: Random) -> Case:
        """Each rung has three words, so a word that is expanded again triples the work."""
        begin, end, *words = random_words(rng, 2 + 3 * rng.randrange(24, 32), 5)
        rungs = [[begin], *(words[i : i + 3] for i in range(0, len(words), 3)), [end]]
        links = [(a, b) for rung, above in zip(rungs, rungs[1:]) for a in rung for b in above]
        return self._huge(begin, end, graphs.linked(links), "a graph with many shortest ladders")

    @check(speed=True, weight=5)
    def huge_graphs(self, rng: Random) -> list[Case]:
        """Ends far apart in a huge graph are joined within 10,000 calls to neighbours"""
        return [self.far_apart(rng), self.many_routes(rng)]

    @check(speed=True, weight=4)
    def islands(self, rng: Random) -> list[Case]:
        """The search stops when either side runs out of words"""
        return [*self.cut_off(rng), self.far_apart(rng)]

    def _huge(self, begin: str, end: str, graph: object, about: str) -> Case:
        return self.case(begin, end, graph, expansions=MAX_EXPANSIONS, about=about)


MEET_IN_THE_MIDDLE = MeetInTheMiddle()
