from grader.steps import check_of
from rules.built_in import puzzles
from rules.s09_gene_mutation import LENGTH, shuffled


@check_of("min_mutations", weight=2)
def test_random_banks(rules, rng):
    """Random banks give the right number"""
    shapes = [
        *(puzzles.tangle(rng) for _ in range(50)),
        puzzles.chain(rng.randrange(18, 25), LENGTH),
    ]
    return rules.cases(shuffled(shape, rng) for shape in shapes)


@check_of("min_mutations")
def test_near_misses(rules, rng):
    """The shortest series wins, whatever the order of the bank"""
    return rules.cases(shuffled(shape, rng) for shape in puzzles.near_misses(rng, 20))
