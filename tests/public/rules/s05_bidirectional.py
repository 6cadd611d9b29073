from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from grader.checks.evidence import Evidence
from grader.checks.oracle import Search, meet
from grader.checks.rules import Args, Case, Mistake
from grader.checks.stage import Stage
from rules import graphs, puzzles
from rules.dictionaries import random_words
from rules.graphs import TwoTrees
from rules.ladder_mistakes import TWO_SIDED_MISTAKES
from rules.ladders import LadderRules
from rules.puzzles import Puzzle
from rules.route_mistakes import ROUTE_MISTAKES
from rules.shrinking import smaller_graphs
from rules.slow_mistakes import LATE_MARKING_ADVICE

# The stub states this. Two-sided searches need 250 to 2,200 calls, and one-sided ones over 29,000.
MAX_EXPANSIONS = 10_000


def _over_budget(evidence: Evidence) -> bool:
    return evidence.failure.reply.ending == "expansions" and bool(evidence.failure.case.about)


def _one_sided(evidence: Evidence) -> bool:
    return _over_budget(evidence) and not MEET_IN_THE_MIDDLE.is_two_sided(evidence)


def _late_marking(evidence: Evidence) -> bool:
    expanded = evidence.failure.reply.expanded
    return _over_budget(evidence) and len(set(expanded)) * 2 < len(expanded)


def _never_gives_up(evidence: Evidence) -> bool:
    return _over_budget(evidence) and evidence.failure.case.expected == 0


class MeetInTheMiddle(LadderRules):
    mistakes = [
        *ROUTE_MISTAKES,
        *TWO_SIDED_MISTAKES,
        Mistake(
            "one-sided",
            _one_sided,
            "The search grows from one end only, and each level is three times the last. Two "
            "searches, one from each end, need only go half as deep.",
        ),
        Mistake("late-marking", _late_marking, LATE_MARKING_ADVICE),
        Mistake(
            None,
            _never_gives_up,
            "One side had run out of words. Then there is no ladder, however much the other side "
            "has left to explore.",
        ),
    ]

    def arguments(self, given: Puzzle) -> Args:
        begin, end, words = given
        return begin, end, graphs.of_words(list(dict.fromkeys([begin, *words, end])))

    def route(self, *args: Any) -> Sequence[object]:
        begin, end, graph = args
        forward, backward = Search(graph, [begin]), Search(graph, [end])
        middle = meet(forward, backward)
        return [] if middle is None else forward.route(middle) + backward.route(middle)[-2::-1]

    def why_not(self, *args: Any) -> str:
        return "there is no ladder"

    def smaller(self, *args: Any) -> Iterator[Args]:
        return ((*ends, graph) for ends, graph in smaller_graphs(list(args[:2]), args[2]))

    @property
    def showcase(self) -> Case:
        words = "bit bat big hat had hot dot lot dog log cog cop cob mop map mob"
        return self.probe(puzzles.puzzle("hit", "cog", words))[0]

    def stage(self, case: Case, answer: Any) -> Stage:
        begin, end, graph = case.args
        return Stage(graph, begin, end, two_sided=True)

    def is_two_sided(self, evidence: Evidence) -> bool:
        [attempt] = evidence.attempts(self.probe(_TWO_CROWDS))
        early = attempt.reply.expanded[:6]
        return _TWO_CROWDS.begin in early and _TWO_CROWDS.end in early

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
        root = trees.roots[0]
        return [
            self._huge(root, island[0], trees, about),
            self._huge(island[0], root, trees, about),
        ]

    def many_routes(self, rng: Random) -> Case:
        """Each rung has three words, so a word that is expanded again triples the work."""
        begin, end, *words = random_words(rng, 2 + 3 * rng.randrange(24, 32), 5)
        rungs = [[begin], *(words[i : i + 3] for i in range(0, len(words), 3)), [end]]
        links = [(a, b) for rung, above in zip(rungs, rungs[1:]) for a in rung for b in above]
        return self._huge(begin, end, graphs.linked(links), "a graph with many shortest ladders")

    def _huge(self, begin: str, end: str, graph: object, about: str) -> Case:
        return self.case(begin, end, graph, expansions=MAX_EXPANSIONS, about=about)


def far_apart(rules: MeetInTheMiddle, rng: Random) -> list[Case]:
    return [rules.far_apart(rng), rules.many_routes(rng)]


def cut_off(rules: MeetInTheMiddle, rng: Random) -> list[Case]:
    return [*rules.cut_off(rng), rules.far_apart(rng)]


_TWO_CROWDS = puzzles.puzzle(
    "aaa", "zzz", "baa aba aab bba bab abb bbb yzz zyz zzy yyz yzy zyy yyy"
)
MEET_IN_THE_MIDDLE = MeetInTheMiddle()
