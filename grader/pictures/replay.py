"""All that a page, a table or a terminal shows of one call, as plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.pictures.layout import Layout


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
    verdict: str = ""
    is_right: bool = True
    diagnosis: str = ""  # What `ladder check` says.
    sources: Mapping[str, str] = field(default_factory=dict)
    opening: int = 0  # The first wrong move, or else the end.
    sentence: str = ""  # About that moment.
    blamed: Sequence[str] = ()  # The nodes of the wrong move.
    faults: Mapping[str, str] = field(default_factory=dict)  # In the answer, by node.
    route: Sequence[str] = ()  # A shortest one.
    claimed: Sequence[Sequence[str]] = ()
    cut_short: str = ""
    tallies: Sequence[Tally] = ()
