from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from grader.steps import (
    Attempt,
    Case,
    Model,
    NamedProblem,
    Puzzle,
    Symptom,
    arrows,
    check,
    spell,
    staircase,
    undoing,
    written_route_models,
)

from .built_in import suites
from .built_in.dictionaries import other_sides
from .built_in.ladders import WordRules
from .built_in.neighbour_rules import is_words
from .built_in.puzzles import disguised, puzzle

# Two ladders that share only their ends; two that join before the end; and six that do both.
APART = puzzle("aa", "bb", "ab ba bb")
JOINING = puzzle("aaa", "bbb", "aab aba abb bbb")
CUBE = puzzle("aaa", "bbb", "aab aba baa abb bab bba bbb")
WITH_DETOUR = puzzle("a", "b", "b c")


def dead_ends(rng: Random, count: int) -> Puzzle:
    """Four shortest ladders, and from each end a row of diamonds that leads nowhere."""
    path = staircase(2 * count + rng.randrange(5, 10), 4)
    words = ["aa" + word for word in path + other_sides(path[:5])]
    for tag, row in (("b", path[: 2 * count + 1]), ("c", path[::-1][: 2 * count + 1])):
        words += [f"{tag}a{row[0]}", *(tag * 2 + word for word in row + other_sides(row))]
    return disguised(Puzzle(words[0], "aa" + path[-1], words), rng)


def _is_ladders(answer: Any) -> bool:
    return isinstance(answer, list) and all(type(x) is list and x and is_words(x) for x in answer)


def _only_the_shortest(case: Case, answer: Any) -> Any:
    if not _is_ladders(answer) or not case.expected:
        return answer
    return [x for x in answer if len(x) <= len(case.expected[0]) or ALL_LADDERS.flaw(case, x)]


def _each_once(case: Case, answer: Any) -> Any:
    return list(map(list, set(map(tuple, answer)))) if _is_ladders(answer) else answer


class AllLadders(WordRules):
    nothing: Any = []
    letters_and_positions = suites.letters_and_positions
    crowded_words = suites.crowded

    def own_models(self) -> list[Model]:
        return [
            *super().own_models(),
            *written_route_models(self, several=True),
            Model(
                "longer-ladders",
                "finds all the shortest ladders, and lets longer ones in too",
                "Stop after the level on which the end is first reached, and link each word only "
                "to the level before it.",
                mend=undoing(_only_the_shortest),
                is_slip=False,
            ),
            Model(
                None,
                "finds all the shortest ladders, and some of them more than once",
                "Expand a word only once, even if it has two parents.",
                mend=undoing(_each_once),
                is_slip=False,
            ),
        ]

    def symptom(self, attempt: Attempt) -> Symptom:
        answer, expected = attempt.answer, attempt.case.expected
        if _is_ladders(answer) and any(ladder in expected for ladder in answer):
            is_a_part = {*map(tuple, answer)} < {*map(tuple, expected)}
            return "incomplete" if is_a_part else "other"
        return super().symptom(attempt)

    @property
    def multiplying_routes(self) -> Sequence[Case]:
        return self.probe(*(dead_ends(Random(0), count) for count in (15, 3)))

    def solve(self, *args: Any) -> list[list[str]]:
        return sorted(self.problem(*args).routes())

    def size(self, answer: Any) -> int | None:
        return len(answer[0]) if answer and _is_ladders(answer) else None

    def accepts(self, case: Case, answer: Any) -> bool:
        return _is_ladders(answer) and bool(sorted(answer) == case.expected)

    def objection(self, case: Case, answer: Any) -> str:
        if not _is_ladders(answer):
            return f"expected {spell(case.expected)}"
        for ladder in (ladder for ladder in answer if ladder not in case.expected):
            problem = self.flaw(case, ladder) or f"is longer than {arrows(case.expected[0])}"
            return f"but the ladder {spell(ladder)} {problem}"
        for ladder in (ladder for ladder in case.expected if ladder not in answer):
            return f"which lacks {arrows(ladder)}"
        return "which has a ladder twice"

    @property
    def examples(self) -> Sequence[Case]:
        return [*super().examples, *self.probe(APART, JOINING, WITH_DETOUR)]

    @check(speed=True)
    def diamonds(self, rng: Random) -> list[Case]:
        """Dead ends with many routes into them cost little time"""
        shape = dead_ends(rng, 22)
        return self.cases([shape], about="190 words, most of them in dead ends")

    def named_problem(self, case: Case, answer: Any) -> NamedProblem:
        claimed = answer[:50] if _is_ladders(answer) else []
        return replace(super().named_problem(case, answer), every_route=True, claimed=claimed)


ALL_LADDERS: AllLadders = AllLadders()
