import hidden_ladders as suites
from grader.steps import check_of

test_near_misses = check_of("meet_in_the_middle")(suites.near_misses)


@check_of("meet_in_the_middle")
def test_random_graphs(rules, rng):
    """Random graphs give the right length"""
    shapes = [(size, extra) for size in range(2, 13) for extra in (0, 1, 3)]
    return [*(rules.labelled(rng, *shape) for shape in shapes), *suites.tangles(rules, rng)]


@check_of("meet_in_the_middle", speed=True, weight=5)
def test_huge_graphs(rules, rng):
    """Huge graphs are crossed within the limit, wherever the two sides meet"""
    return [rules.far_apart(rng, depths) for depths in [(5, 6), (6, 3), (3, rng.randrange(2, 6))]]
