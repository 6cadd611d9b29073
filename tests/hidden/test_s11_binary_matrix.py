from grader.steps import check_of


@check_of("shortest_clear_path", speed=True)
def test_largest_grid(rules, rng):
    """A grid of 200 by 200 is searched in time"""
    return [*rules.large(rng), rules.large(rng, size=200)[0]]
