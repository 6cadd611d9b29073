from dataclasses import replace
from typing import Any

from grader.steps import Case, Model, NamedProblem, arrows, undoing

from .built_in import suites
from .built_in.ladder_answers import flaw, is_ladder_like
from .built_in.ladder_models import written_ladder_models
from .built_in.ladders import WordRules


def _from_the_end_alone(case: Case, answer: Any) -> Any:
    if not case.expected:
        return answer
    return case.expected if answer == [case.args[1]] else None


class ShortestLadder(WordRules):
    nothing: Any = []
    letters_and_positions = suites.letters_and_positions
    crowded_words = suites.crowded

    def own_models(self) -> list[Model]:
        only_the_end = Model(
            None,
            "gives the last word alone, however long the ladder is",
            "Each word must remember the one that it was reached from.",
            mend=undoing(_from_the_end_alone),
            is_slip=False,
        )
        return [*super().own_models(), *written_ladder_models(several=False), only_the_end]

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

    def named_problem(self, case: Case, answer: Any) -> NamedProblem:
        claimed = [answer] if is_ladder_like(answer) else []
        return replace(super().named_problem(case, answer), claimed=claimed)


SHORTEST_LADDER = ShortestLadder()
