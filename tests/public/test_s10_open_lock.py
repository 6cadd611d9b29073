from functools import cache
from random import Random

import pytest

from rules.s10_open_lock import OPEN_LOCK

lock, probes = OPEN_LOCK.case, OPEN_LOCK.probes


def test_counts_turns(open_lock):
    """The answer counts turns, and an open lock takes none"""
    open_lock.passes(
        [*OPEN_LOCK.one_turn["1"], lock([], "0102"), lock(["0001"], "0000"), *probes.forks]
    )


def test_wheels_wrap(open_lock):
    """Each wheel turns both ways, and wraps between 9 and 0"""
    open_lock.passes([*OPEN_LOCK.one_turn["9"], lock([], "9080"), OPEN_LOCK.up_again])


@cache
def traps():
    return OPEN_LOCK.traps(Random(0))


def test_dead_ends(open_lock):
    """Dead ends are avoided, by the shortest way round"""
    open_lock.passes([lock(["0001"], "0002"), OPEN_LOCK.showcase, *probes.rings, *traps()])


def test_impossible(open_lock):
    """A start that is a dead end, or is walled in, gives -1"""
    open_lock.passes([lock(["0000"], "0001"), *probes.lonely, *probes.loops])


@pytest.mark.speed
def test_whole_lock(open_lock):
    """All 10,000 codes are searched in time"""
    open_lock.passes(type(OPEN_LOCK).large)
