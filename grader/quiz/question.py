"""A question and its key, as plain data that a worker can send."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from grader.engine.call import Place

Kind = Literal["Trace", "What if", "Break it", "Cost"]
GROWTHS = {1: "about as often", 2: "twice as often", 4: "four times as often"}


class Change(NamedTuple):
    """A line of the learner's code, with other text."""

    place: Place
    text: str

    def made_in(self, label: str, code: str) -> str:
        lines = code.split("\n")
        if label == self.place.label:
            lines[self.place.line - 1] = self.text
        return "\n".join(lines)


@dataclass(frozen=True)
class Question:
    kind: Kind
    function: str
    asks: str  # A line that starts with two spaces is code.
    key: str  # The answer, in words.
    args: tuple[Any, ...] = ()  # The call that it is about. For "Break it", one that does so.
    value: Any = None  # What is held or returned. For "Cost", one of GROWTHS.
    change: Change | None = None
    places: Sequence[Place] = ()  # The line that has just run; or those that run most.
    variable: str = ""
    turn: int = 0
    working: str = ""  # What the run showed on its way, if a replay would not.


class Quiz(NamedTuple):
    listing: Mapping[str, Sequence[tuple[int, str]]]  # By file: the lines that matter, numbered.
    questions: Sequence[Question]
