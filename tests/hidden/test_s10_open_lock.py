from functools import cache
from random import Random

import pytest

from rules.puzzles import changed
from rules.s10_open_lock import OPEN_LOCK, START


@cache
def mazes(seed):
    rng = Random(seed)
    return [*(OPEN_LOCK.maze(rng) for _ in range(50)), *OPEN_LOCK.traps(rng)]


@pytest.mark.weight(2)
def test_mazes(open_lock, seed):
    """Random mazes of dead ends give the right number"""
    open_lock.passes(mazes(seed))


@cache
def corridors(seed):
    rng = Random(seed)
    paths = [OPEN_LOCK.corridor(rng, rng.randrange(20, 40)) for _ in range(4)]
    # Every wheel, both ways, through all but one of its digits.
    paths += [
        [changed(START, i, x) for x in way] for i in range(4) for way in ("12345678", "98765432")
    ]
    stuck = OPEN_LOCK.case([START], rng.choice(paths)[1])
    return [*(OPEN_LOCK.walled(path, path[-1]) for path in paths), stuck, OPEN_LOCK.case([], START)]


def test_corridors(open_lock, seed):
    """Long ways round, and no way at all, give the right number"""
    open_lock.passes(corridors(seed))


@pytest.mark.speed
def test_whole_lock(open_lock):
    """Another lock with nearly every code free is searched in time"""
    open_lock.passes(type(OPEN_LOCK).large)
