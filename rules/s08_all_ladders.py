import re
from collections.abc import Sequence
from random import Random
from typing import Any

from grader.checks.spelling import spell
from grader.steps import Attempt, Case, Evidence, Mistake, Model, Stage, check
from grader.steps.dictionaries import dead_ends
from grader.steps.ladder_answers import flaw, is_ladder_like
from grader.steps.ladder_mistakes import ALL_PAIRS, LETTER_MISTAKES, LISTING_MISTAKES
from grader.steps.ladder_models import written_ladder_models
from grader.steps.ladders import LadderRules
from grader.steps.puzzles import puzzle
from grader.steps.route_mistakes import IMPOSSIBLE_VALUE, NO_VISITED, wrong_shape
from grader.steps.slow_mistakes import LIST_LOOKUP, TRIES_EVERY_PATH, slow_and
from grader.text import arrows

# Two ladders that share only their ends; two that join before the end; and six that do both.
APART = puzzle("aa", "bb", "ab ba bb")
JOINING = puzzle("aaa", "bbb", "aab aba abb bbb")
CUBE = puzzle("aaa", "bbb", "aab aba baa abb bab bba bbb")
WITH_DETOUR = puzzle("a", "b", "b c")


def _is_ladders(answer: Any) -> bool:
    return isinstance(answer, list) and all(map(is_ladder_like, answer))


def _has_too_few(attempt: Attempt) -> bool:
    answer, expected = attempt.answer, attempt.case.expected
    is_short = _is_ladders(answer) and 0 < len(answer) < len(expected)
    return is_short and all(ladder in expected for ladder in answer)


def _finds_only_one(evidence: Evidence[Any]) -> bool:
    attempts = evidence.attempts(ALL_LADDERS.probe(APART, JOINING, CUBE))
    return _has_too_few(evidence.failure) and all(
        _has_too_few(a) and len(a.answer) == 1 for a in attempts
    )


def _first_only(evidence: Evidence[Any]) -> bool:
    # Using up the end word gives one ladder too, so behaviour alone cannot tell the two apart.
    steps = evidence.search.steps[-1:] if evidence.search else []
    last = "".join(evidence.line(step.place) for step in steps)
    gives_one = "[:1]" in evidence.code or re.search(r"return \[(?!\]|.* for )", last)
    return _finds_only_one(evidence) and bool(gives_one)


def _mid_level(evidence: Evidence[Any]) -> bool:
    if _finds_only_one(evidence):
        return "break" not in evidence.code
    [joining] = evidence.attempts(ALL_LADDERS.probe(JOINING))
    return _has_too_few(evidence.failure) and _has_too_few(joining)


def _longer(evidence: Evidence[Any]) -> bool:
    case, answer = evidence.failure.case, evidence.failure.answer
    return (
        _is_ladders(answer)
        and not any(flaw(ladder, case) for ladder in answer)
        and all(ladder in answer for ladder in case.expected)
        and any(ladder not in case.expected for ladder in answer)
    )


def _reversed(evidence: Evidence[Any]) -> bool:
    case, answer = evidence.failure.case, evidence.failure.answer
    return _is_ladders(answer) and case.rules.accepts(case, [ladder[::-1] for ladder in answer])


def _dead_ends(evidence: Evidence[Any]) -> bool:
    # Twice the words. Copying paths is too quick to show in a count of lines.
    many, few = map(evidence.cost, ALL_LADDERS.probe(*(dead_ends(Random(0), n) for n in (14, 7))))
    return many > 6 * few


class AllLadders(LadderRules):
    nothing: Any = []
    mistakes = [
        IMPOSSIBLE_VALUE,
        wrong_shape(
            _is_ladders, "The answer is a list of ladders, and each ladder is a list of words."
        ),
        Mistake("reversed-ladder", _reversed, "The ladders are right, but each runs backwards."),
        Mistake(
            "first-ladder-only",
            _first_only,
            "The search stops at the first ladder. Others of the same length may still be on "
            "their way: finish the level, and follow every parent.",
        ),
        Mistake(
            "mid-level-marking",
            _mid_level,
            "Ladders that pass through the same word are lost. Several words on one level may "
            "all lead to it, so it must stay available until that level is finished.",
        ),
        Mistake(
            None,
            _finds_only_one,
            "Only one ladder ever comes back. Do you stop too soon, or keep one parent a word?",
        ),
        Mistake(
            "longer-ladders",
            _longer,
            "The shortest ladders are all there, and longer ones too. Stop after the level on "
            "which the end is first reached, and link each word only to the level before it.",
        ),
        Mistake(
            None,
            lambda e: {*map(str, e.failure.answer or [0])} == {*map(str, e.failure.case.expected)},
            "Ladders come more than once. Expand a word only once, even if it has two parents.",
        ),
        NO_VISITED,
        *LISTING_MISTAKES,
        *LETTER_MISTAKES,
        TRIES_EVERY_PATH,
        ALL_PAIRS,
        Mistake(
            "dead-ends",
            slow_and(_dead_ends),
            "Whole paths are carried into branches that lead nowhere, and their number doubles at "
            "every fork. Record only each word's parents, and build ladders back from the end.",
        ),
        LIST_LOOKUP,
    ]

    def own_models(self) -> list[Model]:
        return written_ladder_models(several=True)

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
            problem = flaw(ladder, case) or f"is longer than {arrows(case.expected[0])}"
            return f"but the ladder {spell(ladder)} {problem}"
        for ladder in (ladder for ladder in case.expected if ladder not in answer):
            return f"which lacks {arrows(ladder)}"
        return "which has a ladder twice"

    @property
    def examples(self) -> Sequence[Case]:
        return [*super().examples, *self.probe(APART, JOINING, WITH_DETOUR)]

    @check(speed=True)
    def diamonds(self, rng: Random, seconds: float | None = None) -> list[Case]:
        """Dead ends with many routes into them cost little time"""
        shape = dead_ends(rng, 22)
        return self.cases([shape], seconds=seconds, about="190 words, most of them in dead ends")

    def stage(self, case: Case, answer: Any) -> Stage:
        claimed = answer[:50] if _is_ladders(answer) else []
        return super().stage(case, answer)._replace(every_route=True, claimed=claimed)


ALL_LADDERS: AllLadders = AllLadders()
