"""How much work a call may do. `ladder verify` works the figures out, into limits.toml."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from typing import Literal

from grader.course import IN_ALL
from grader.engine.call import SECOND, Limit
from grader.steps import Case

Origin = Literal["public", "hidden", "extra", "own"]  # An instructor's, or a learner's.
# By function and then by kind of case: the limit, and the reference solution's cost.
Table = Mapping[str, Mapping[str, Mapping[str, int]]]

DEFAULT_SECONDS = 0.4  # For a case that the table does not know.
SPARE_SECONDS = 4  # So that code which is right, and very slow, loses only speed points.
LEAST_LIMIT = SECOND // 100
TIMES_THE_SOLUTION = 10  # For a large case on which the solution's own cost is known.
AN_EXPANSION = 100_000  # Instructions. A search must have room for every call that it may make.


def kind_of(case: Case, origin: Origin) -> str:
    """What a case is filed under in the table."""
    return case.about or f"small {origin} cases"


@dataclass(frozen=True)
class Limits:
    table: Table
    multiplier: float = 1
    headroom: float = 1  # Lets code run this far past a large case's limit, to show a margin.
    spare_work: int = 0  # Further instructions, that a function's small hidden cases share.
    is_thorough: bool = False  # As in `verify`: no trial spares a case, and no doubt is let pass.

    def in_all(self, function: str) -> float:
        limit = self.table.get(function, {}).get(IN_ALL, {}).get("limit", inf)
        return limit * self.multiplier * self.headroom

    def of(self, function: str, case: Case, origin: Origin) -> Limit:
        entry = {"limit": int((case.seconds or DEFAULT_SECONDS) * SECOND), "reference": 0}
        if cost := case.reference_cost:
            entry = {"limit": max(LEAST_LIMIT, TIMES_THE_SOLUTION * cost), "reference": cost}
        elif case.seconds is None:
            entry |= self.table.get(function, {}).get(kind_of(case, origin), {})
            if case.is_large and case.neighbours:
                entry["limit"] = max(entry["limit"], case.expansions * AN_EXPANSION)
        headroom = self.headroom if case.is_large else 1
        instructions = int(entry["limit"] * self.multiplier * headroom)
        return Limit(instructions, int(case.expansions * headroom), entry["reference"])
