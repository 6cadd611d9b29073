from random import Random

from grader.steps import Case, check, ladder_suites
from grader.steps.ladders import LadderRules


class LadderLength(LadderRules):
    @check(speed=True, twin=False)
    def long_ladder(self, rng: Random) -> list[Case]:
        """A long ladder among hundreds of words is found in time"""
        return ladder_suites.sparse(self, rng)


LADDER_LENGTH = LadderLength()
