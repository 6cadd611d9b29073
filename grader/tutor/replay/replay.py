"""All that a page, a table or a terminal shows of one call, as plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from grader.engine.call import Place
from grader.tutor.replay.layout import Layout


class Variable(NamedTuple):
    depth: int  # Of the call that it belongs to.
    name: str
    text: str | None  # None once it has gone.
    nodes: Sequence[str] = ()


class Moment(NamedTuple):
    """A line has just run."""

    file: str
    line: int
    function: str
    depth: int
    enters: bool  # The call is new, and has no variables but these.
    changes: Sequence[Variable]
    remark: str = ""


class Turn(NamedTuple):
    """A turn of the main loop."""

    begins: int
    ends: int
    node: str  # Empty if no node is known to be taken.
    values: Mapping[str, str]  # The main variables, as the turn leaves them.


class Tally(NamedTuple):
    """How many words a search expands on each level."""

    title: str
    rows: Sequence[tuple[str, int]]

    @property
    def total(self) -> int:
        return sum(size for _, size in self.rows)


@dataclass
class Replay:
    title: str
    call: str
    whose: str
    layout: Layout
    moments: Sequence[Moment]
    turns: Sequence[Turn]
    ending: Mapping[str, str] = field(default_factory=dict)  # The main variables, at the end.
    verdict: str = ""
    aside: str = ""  # Says so if this is not the call that fails the check.
    diagnosis: str = ""  # What `ladder check` says.
    sources: Mapping[str, str] = field(default_factory=dict)
    opening: int = 0  # The first wrong move, or else the end.
    sentence: str = ""  # About that moment.
    cause: str = ""  # What the tutor has seen, if that is not one moment.
    advice: str = ""
    at_fault: Place | None = None  # Not the same as the line that runs at the wrong move.
    cut_short: str = ""
    tallies: Sequence[Tally] = ()

    @property
    def line_at_fault(self) -> str:
        """Its place and its code, or nothing if no line is known to be at fault."""
        if not self.at_fault:
            return ""
        file, line = self.at_fault
        code = self.sources[file].split("\n")[line - 1].strip()
        return f"{file}, line {line}:  {code}"

    def table(self, most: int = 12) -> list[list[str]]:
        """The headings, and a row for some turns: the first, and those round the wrong move."""
        if not self.turns:
            return []
        names = list(self.turns[0].values)
        begun = sum(turn.begins <= self.opening for turn in self.turns)
        wrong = max(1, begun) if self.sentence else None
        focus = wrong or len(self.turns)
        numbers = range(1, len(self.turns) + 1)
        kept = sorted(numbers, key=lambda n: min(abs(n - focus), n - 1))[:most]
        rows = [["turn", *names]]
        for is_kept, run in groupby(numbers, kept.__contains__):
            for number in run if is_kept else ():
                label = f"{number} ✗" if number == wrong else str(number)
                rows.append([label, *self.turns[number - 1].values.values()])
            if not is_kept:
                rows.append(["…", *("" for _ in names)])
        if self.ending:
            rows.append(["end", *(self.ending.get(name, "") for name in names)])
        return rows
