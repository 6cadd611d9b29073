from itertools import product

import hidden_ladders as suites
from grader.steps import check_of, puzzles
from rules.s08_all_ladders import APART, CUBE, JOINING

test_tangles = check_of("all_ladders")(suites.tangles)
test_long = check_of("all_ladders")(suites.long_words_and_ladders)
test_large = check_of("all_ladders", speed=True)(suites.all_large)


@check_of("all_ladders")
def test_shared_words(rules, rng):
    """Ladders that share words all count, whatever the order of the list"""
    words = list(map("".join, product("ab", repeat=5)))  # The last has five parents.
    many = puzzles.disguised(puzzles.Puzzle(words[0], words[-1], words), rng)
    return rules.cases([*puzzles.variations([APART, JOINING, CUBE], 4, rng), many])
