import pytest

from grader.steps import puzzles
from rules.s09_gene_mutation import LENGTH, shuffled


def random_banks(rules, rng):
    shapes = [
        *(puzzles.tangle(rng) for _ in range(50)),
        puzzles.chain(rng.randrange(18, 25), LENGTH),
    ]
    return rules.cases(shuffled(shape, rng) for shape in shapes)


@pytest.mark.weight(2)
def test_random_banks(min_mutations):
    """Random banks give the right number"""
    min_mutations.passes(random_banks)


def near_misses(rules, rng):
    return rules.cases(shuffled(shape, rng) for shape in puzzles.near_misses(rng, 20))


def test_near_misses(min_mutations):
    """The shortest series wins, whatever the order of the bank"""
    min_mutations.passes(near_misses)
