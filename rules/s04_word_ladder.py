from random import Random

from grader.steps import Case, check, ladder_suites
from grader.steps.ladder_mistakes import LADDER_MISTAKES, SLOW_MISTAKES
from grader.steps.ladders import LadderRules
from grader.steps.route_mistakes import NEAR_MISS, OFF_BY_ONE, ROUTE_MISTAKES


class LadderLength(LadderRules):
    mistakes = [*ROUTE_MISTAKES, *LADDER_MISTAKES, NEAR_MISS, OFF_BY_ONE, *SLOW_MISTAKES]

    @check(speed=True, twin=False)
    def long_ladder(self, rng: Random) -> list[Case]:
        """A long ladder among hundreds of words is found in time"""
        return ladder_suites.sparse(self, rng)


LADDER_LENGTH = LadderLength()
