import hidden_ladders as suites
from grader.steps import check_of

test_tangles = check_of("ladder_length")(suites.tangles)
test_near_misses = check_of("ladder_length")(suites.near_misses)
test_long = check_of("ladder_length")(suites.long_words_and_ladders)
test_largest = check_of("ladder_length", speed=True)(suites.largest)
test_crowded_and_real = check_of("ladder_length", speed=True)(suites.crowded_and_real)
