from typing import Any

from rules.ladder_mistakes import (
    EARLY_CLOSING,
    LETTER_MISTAKES,
    LISTING_MISTAKES,
    TWO_SIDED_MISTAKES,
)
from rules.ladders import LadderRules
from rules.route_mistakes import NEAR_MISS, ROUTE_MISTAKES
from rules.slow_mistakes import SLOW_MISTAKES


class LadderLength(LadderRules):
    mistakes = [
        *ROUTE_MISTAKES,
        *LISTING_MISTAKES,
        *LETTER_MISTAKES,
        *TWO_SIDED_MISTAKES,
        EARLY_CLOSING,
        NEAR_MISS,
        *SLOW_MISTAKES,
    ]

    def solve(self, *args: Any) -> int:
        """Only the length is needed, and walking a long ladder back would double the work."""
        begin, end, words = args
        return self.search(begin, words).spread(until=end).depth.get(end, -1) + 1


LADDER_LENGTH = LadderLength()
