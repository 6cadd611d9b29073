import hidden_ladders as suites
from grader.steps import check_of

test_tangles = check_of("shortest_ladder")(suites.tangles)
test_near_misses = check_of("shortest_ladder")(suites.near_misses)
test_long = check_of("shortest_ladder")(suites.long_words_and_ladders)
test_large = check_of("shortest_ladder", speed=True)(suites.all_large)
