from rules.ladder_mistakes import (
    EARLY_CLOSING,
    LETTER_MISTAKES,
    LISTING_MISTAKES,
    TWO_SIDED_MISTAKES,
)
from rules.ladders import LadderRules
from rules.route_mistakes import ROUTE_MISTAKES
from rules.slow_mistakes import SLOW_MISTAKES


class LadderLength(LadderRules):
    mistakes = [
        *ROUTE_MISTAKES,
        *LISTING_MISTAKES,
        *LETTER_MISTAKES,
        *TWO_SIDED_MISTAKES,
        EARLY_CLOSING,
        *SLOW_MISTAKES,
    ]


LADDER_LENGTH = LadderLength()
