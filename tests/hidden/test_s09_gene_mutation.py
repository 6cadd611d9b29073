from functools import cache
from random import Random

import pytest

from rules import puzzles
from rules.s09_gene_mutation import LENGTH, MIN_MUTATIONS, shuffled


@cache
def random_banks(seed):
    rng = Random(seed)
    shapes = [
        *(puzzles.tangle(rng) for _ in range(50)),
        puzzles.chain(rng.randrange(18, 25), LENGTH),
    ]
    return MIN_MUTATIONS.cases(shuffled(shape, rng) for shape in shapes)


@pytest.mark.weight(2)
def test_random_banks(min_mutations, seed):
    """Random banks give the right number"""
    min_mutations.passes(random_banks(seed))


@cache
def near_misses(seed):
    rng = Random(seed)
    return MIN_MUTATIONS.cases(shuffled(shape, rng) for shape in puzzles.near_misses(rng, 20))


def test_near_misses(min_mutations, seed):
    """The shortest series wins, whatever the order of the bank"""
    min_mutations.passes(near_misses(seed))


@pytest.mark.speed
def test_large_bank(min_mutations):
    """Another bank of thousands of genes is searched in time"""
    min_mutations.passes(type(MIN_MUTATIONS).large)
