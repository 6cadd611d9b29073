from random import Random

from grader.steps import Case, check, ladder_suites
from grader.steps import ladder_mistakes as own
from grader.steps.ladders import LadderRules
from grader.steps.route_mistakes import GREEDY, NEAR_MISS, OFF_BY_ONE, ROUTE_MISTAKES


class LadderLength(LadderRules):
    mistakes = [
        *ROUTE_MISTAKES,
        *own.LISTING_MISTAKES,
        *own.LETTER_MISTAKES,
        *own.TWO_SIDED_MISTAKES,
        GREEDY,
        own.EARLY_CLOSING,
        NEAR_MISS,
        OFF_BY_ONE,
        *own.SLOW_MISTAKES,
    ]

    @check(speed=True, twin=False)
    def long_ladder(self, rng: Random) -> list[Case]:
        """A long ladder among hundreds of words is found in time"""
        return ladder_suites.sparse(self, rng)


LADDER_LENGTH = LadderLength()
