from grader.steps import changed, check_of
from rules.s10_open_lock import START


@check_of("open_lock")
def test_corridors(rules, rng):
    """Long ways round, and no way at all, give the right number"""
    paths = [rules.corridor(rng, rng.randrange(20, 40)) for _ in range(4)]
    # Every wheel, both ways, through all but one of its digits.
    paths += [
        [changed(START, i, x) for x in way] for i in range(4) for way in ("12345678", "98765432")
    ]
    stuck = rules.case([START], rng.choice(paths)[1])
    line = rng.choice(paths[-8:])
    one_in_the_way = rules.case([rng.choice(line[:3])], line[3])
    walled = (rules.walled(path, path[-1]) for path in paths)
    return [*walled, stuck, one_in_the_way, rules.case([], START)]
