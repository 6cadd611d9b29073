from typing import Any

from grader.steps import Case, Evidence, Mistake, Model, Stage
from grader.steps.ladder_answers import flaw, is_ladder_like
from grader.steps.ladder_mistakes import LADDER_MISTAKES, SLOW_MISTAKES
from grader.steps.ladder_models import written_ladder_models
from grader.steps.ladders import LadderRules
from grader.steps.route_mistakes import SEARCH_MISTAKES
from grader.text import arrows


def _reversed(evidence: Evidence[Any]) -> bool:
    case, answer = evidence.failure.case, evidence.failure.answer
    return is_ladder_like(answer) and case.rules.accepts(case, answer[::-1])


def _lacks_an_end(evidence: Evidence[Any]) -> bool:
    return all(
        is_ladder_like(one.answer)
        and any(
            one.case.rules.accepts(one.case, whole)
            for whole in ([one.case.args[0], *one.answer], [*one.answer, one.case.args[1]])
        )
        for one in [evidence.failure, *evidence.attempts(evidence.rules.probes.chains)]
    )


def _is_only_the_end(evidence: Evidence[Any]) -> bool:
    attempts = [evidence.failure, *evidence.attempts(evidence.rules.probes.chains)]
    return all(one.answer == [one.case.args[1]] for one in attempts)


class ShortestLadder(LadderRules):
    nothing: Any = []
    mistakes = [
        Mistake(
            "reversed-ladder",
            _reversed,
            "The ladder is right, but backwards. Parent links lead from the end to the beginning, "
            "so turn the list round before you return it.",
        ),
        Mistake(None, _lacks_an_end, "The ladder lacks one of its ends. Both belong in it."),
        Mistake(
            None,
            _is_only_the_end,
            "It gives the last word alone, however long the ladder is, so the way back is lost. "
            "Each word must remember the one that it was reached from.",
        ),
        *SEARCH_MISTAKES,
        *LADDER_MISTAKES,
        *SLOW_MISTAKES,
    ]

    def own_models(self) -> list[Model]:
        return written_ladder_models(several=False)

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
        claimed = [answer] if is_ladder_like(answer) else []
        return super().stage(case, answer)._replace(claimed=claimed)


SHORTEST_LADDER = ShortestLadder()
