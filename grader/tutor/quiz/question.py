"""A question and its key, as plain data that a worker can send."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from os.path import commonprefix
from typing import Any, Literal, NamedTuple

from grader.engine.call import Place

Kind = Literal["Trace", "What if", "Break it"]
_TOKEN = re.compile(r"""\w+|[<>=!+-]=|"[^"]*"|'[^']*'|.""")


class Change(NamedTuple):
    """A line of the learner's code, with other text."""

    place: Place
    text: str
    words: str = ""  # What is done, with {} for the line, if that can be said without its text.

    def told(self, old: str, line: str) -> str:
        """It quotes as little as it can, so that its effect cannot be told without the code."""
        if self.words:
            return self.words.format(line)
        if self.text.strip() == "pass":
            return f"{line} is changed to `pass`"
        was, now = _TOKEN.findall(old.strip()), _TOKEN.findall(self.text.strip())
        before = len(commonprefix([was, now]))
        after = len(commonprefix([was[before:][::-1], now[before:][::-1]]))
        while True:
            parts = ["".join(one[before : len(one) - after]).strip() for one in (was, now)]
            is_plain = parts[0] and old.count(parts[0]) == 1 and all(map(_is_balanced, parts))
            if is_plain or before == after == 0:
                outcome = f"changed to `{parts[1]}`" if parts[1] else "taken out"
                return f"on {line}, `{parts[0]}` is {outcome}"
            before, after = max(0, before - 1), max(0, after - 1)

    def made_in(self, label: str, code: str) -> str:
        lines = code.split("\n")
        if label == self.place.label:
            lines[self.place.line - 1] = self.text
        return "\n".join(lines)


def _is_balanced(code: str) -> bool:
    depths = list(accumulate((token in "([{") - (token in ")]}") for token in _TOKEN.findall(code)))
    return not depths or min(depths) >= 0 == depths[-1]


@dataclass(frozen=True)
class Question:
    """One question, with what is needed to judge an answer and to replay its run."""

    kind: Kind
    function: str
    asks: str  # A line that starts with two spaces is code.
    key: str  # The answer, in words.
    args: tuple[Any, ...] = ()  # The call that it is about. For "Break it", one that does so.
    value: Any = None  # What is held or returned.
    change: Change | None = None
    places: Sequence[Place] = ()  # The line that has just run.
    variable: str = ""
    turn: int = 0
    working: str = ""  # What the run showed on its way, if a replay would not.

    @property
    def how_to_answer(self) -> str:
        return (
            "Type it as for `ladder try`, or as a call in Python."
            if self.kind == "Break it"
            else ""
        )


class Quiz(NamedTuple):
    """The questions, and the code that they are about."""

    listing: Mapping[str, Sequence[tuple[int, str]]]  # By file: the lines that matter, numbered.
    questions: Sequence[Question]
