import hidden_ladders as suites
from grader.steps import check_of
from rules.built_in import puzzles
from rules.s08_all_ladders import APART, CUBE, JOINING

test_tangles = check_of("all_ladders")(suites.tangles)
test_long = check_of("all_ladders")(suites.long_words_and_ladders)
test_large = check_of("all_ladders", speed=True)(suites.all_large)


@check_of("all_ladders")
def test_shared_words(rules, rng):
    """Ladders that share words all count, whatever the order of the list"""
    many = puzzles.disguised(puzzles.cube(5), rng)  # The last word has five parents.
    return rules.cases([*puzzles.variations([APART, JOINING, CUBE], 4, rng), many])
