def test_crossings(fewest_crossings):
    """It counts the crossings, and a ferry runs both ways"""
    assert fewest_crossings([("a", "b"), ("c", "b")], ["a"], ["c"]) == 2
    assert fewest_crossings([("a", "b")], ["a"], ["c"]) == -1


def test_any_depot(fewest_crossings):
    """Any depot and any island in need will do"""
    assert fewest_crossings([("a", "b"), ("b", "c"), ("d", "c")], ["a", "d"], ["c"]) == 1
    assert fewest_crossings([("a", "b")], ["a"], ["b", "a"]) == 0
