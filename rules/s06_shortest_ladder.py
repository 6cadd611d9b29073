from typing import Any

from grader.steps import Case, Model, undoing

from .built_in import suites
from .built_in.ladders import WordRules


def _from_the_end_alone(case: Case, answer: Any) -> Any:
    if not case.expected:
        return answer
    return case.expected if answer == [case.args[1]] else None


class ShortestLadder(WordRules):
    returns = "route"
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
        return [*super().own_models(), only_the_end]


SHORTEST_LADDER = ShortestLadder()
