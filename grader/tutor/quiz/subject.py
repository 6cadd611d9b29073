"""The function that a quiz asks about, with the inputs and the words that its questions share."""

from functools import cached_property
from itertools import islice
from random import Random

from grader.engine.call import Place
from grader.steps.cases import Case
from grader.steps.rules import Rules
from grader.steps.spelling import spell_call
from grader.tutor.quiz.runs import Version

CASES = 6
MAX_TURNS = 10
MAX_WORK = 3000  # Statements: ten turns that each try every letter in three places.
MAX_CALL, MAX_ANSWER = 420, 70  # Characters.


class Subject:
    """One passing function of the learner's, and what has been asked about it so far."""

    def __init__(self, own: Version, rules: Rules, rng: Random) -> None:
        self.own, self.rules, self.rng = own, rules, rng
        self.function = own.function
        # As the learner wrote it, which may be LeetCode's name.
        self.name = own.submission.answers[own.function].definitions[-1].name
        self.used: set[object] = set()  # Lines and calls, so that no key gives another away.

    @cached_property
    def cases(self) -> list[Case]:
        drawn = (self.rules.to_trace(self.rng) for _ in range(3 * CASES))
        short = (case for case in drawn if is_whole(self._call(case), MAX_CALL))
        distinct = {self._call(case): case for case in short}.values()
        return list(islice((case for case in distinct if self.own.run(case.args).returned), CASES))

    @cached_property
    def lines_run(self) -> set[Place]:
        return {place for case in self.cases for place in self.own.run(case.args).counts}

    def text(self, place: Place) -> str:
        return self.own.submission.cells[place.label].line(place.line)

    def line(self, place: Place) -> str:
        file = place.label.rpartition("/")[2]
        return f"line {place.line}" + (f" of {file}" if len(self.own.program.texts) > 1 else "")

    def quoted(self, case: Case) -> str:
        return "\n".join(f"  {line}" for line in self._call(case).split("\n"))

    def _call(self, case: Case) -> str:
        return spell_call(self.name, case.args)


def is_whole(text: str, room: int) -> bool:
    """Whether a value, as it is spelt, fits its room with nothing left out."""
    return len(text) <= room and "…" not in text and "<" not in text
