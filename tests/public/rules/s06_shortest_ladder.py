from typing import Any

from grader.checks.evidence import Evidence
from grader.checks.rules import Case, Mistake
from grader.checks.stage import Stage
from grader.text import arrows
from rules.ladder_mistakes import (
    EARLY_CLOSING,
    LETTER_MISTAKES,
    LISTING_MISTAKES,
    TWO_SIDED_MISTAKES,
)
from rules.ladders import LadderRules
from rules.route_mistakes import DEPTH_FIRST, IMPOSSIBLE_VALUE, NO_VISITED, WRONG_TYPE
from rules.rungs import flaw, is_ladder_like
from rules.slow_mistakes import SLOW_MISTAKES


def _reversed(evidence: Evidence) -> bool:
    case, answer = evidence.failure.case, evidence.failure.answer
    return is_ladder_like(answer) and case.rules.accepts(case, answer[::-1])


def _lacks_an_end(evidence: Evidence) -> bool:
    case, answer = evidence.failure.case, evidence.failure.answer
    begin, end, _ = case.args
    return is_ladder_like(answer) and any(
        case.rules.accepts(case, whole) for whole in ([begin, *answer], [*answer, end])
    )


class ShortestLadder(LadderRules):
    nothing: Any = []
    mistakes = [
        WRONG_TYPE,
        IMPOSSIBLE_VALUE,
        Mistake(
            "reversed-ladder",
            _reversed,
            "The ladder is right, but backwards. Parent links lead from the end to the beginning, "
            "so turn the list round before you return it.",
        ),
        Mistake(None, _lacks_an_end, "The ladder lacks one of its ends. Both belong in it."),
        NO_VISITED,
        DEPTH_FIRST,
        *LISTING_MISTAKES,
        *LETTER_MISTAKES,
        *TWO_SIDED_MISTAKES,
        EARLY_CLOSING,
        *SLOW_MISTAKES,
    ]

    def solve(self, *args: Any) -> Any:
        return self.route(*args)

    def size(self, answer: Any) -> int | None:
        return len(answer) if is_ladder_like(answer) else None

    def accepts(self, case: Case, answer: Any) -> bool:
        if not case.expected:
            return bool(answer == [])
        return self.size(answer) == len(case.expected) and not flaw(answer, case)

    def objection(self, case: Case, answer: Any) -> str:
        if problem := is_ladder_like(answer) and flaw(answer, case):
            return f"which {problem}"
        if not case.expected:
            return super().objection(case, answer)
        kind = "a shorter ladder" if is_ladder_like(answer) else "a ladder, such as"
        return f"expected {kind}:  {arrows(case.expected)}"

    def stage(self, case: Case, answer: Any) -> Stage:
        return super().stage(case, answer)._replace(claimed=[answer] * is_ladder_like(answer))


SHORTEST_LADDER = ShortestLadder()
