"""Finds the lines that a call's work goes into, from a second run that is traced.

Asking for the count at every line would take too long. So it is asked in bursts, between ever
longer gaps, and each burst stands for the gap after it.
"""

from collections import defaultdict
from dataclasses import dataclass, field

from grader.engine.call import Place
from grader.engine.host import Stopped

BURST = 600  # Lines: more than one turn of a search's main loop.
_CHEAPEST_LINE = 300  # Instructions.


@dataclass
class Profile:
    bursts: int  # How many are wanted.
    depth: int = 0
    _marks: list[tuple[Place, int]] = field(default_factory=list)  # A line, and the count before.

    def reached(self, place: Place, depth: int, used: int) -> int:
        """Returns how many lines to let pass."""
        self._marks.append((place, used))
        self.depth = max(self.depth, depth)
        bursts, rest = divmod(len(self._marks), BURST)
        if bursts == self.bursts:
            raise Stopped("time")
        return 0 if rest else _gap(bursts)

    def shares(self, used: int) -> list[tuple[Place, float]]:
        """Nothing, if the work went somewhere that no burst saw."""
        ends = [count for _, count in self._marks[1:]] + [used]
        costs = [(place, end - count) for (place, count), end in zip(self._marks, ends)]
        tracing = min((cost for _, cost in costs[:-1]), default=0) - _CHEAPEST_LINE
        totals: dict[Place, float] = defaultdict(float)
        for number, first in enumerate(range(0, len(costs), BURST), start=1):
            burst, scale = costs[first : first + BURST], 1.0
            if len(burst) == BURST:
                *burst, (_, in_gap) = burst
                seen, scale = sum(cost for _, cost in burst), 1 + _gap(number) / BURST
                if in_gap > max(8 * seen * scale, used / 2):
                    return []
                if first + BURST == len(costs):  # The run ended somewhere in this gap.
                    scale = min(scale, 1 + in_gap / seen)
            for place, cost in burst:
                totals[place] += max(0, cost - tracing) * scale
        whole = sum(totals.values()) or 1
        return sorted(((place, x / whole) for place, x in totals.items()), key=lambda p: -p[1])


def _gap(bursts: int) -> int:
    return int(min(BURST * 1.6**bursts, 10**9))
