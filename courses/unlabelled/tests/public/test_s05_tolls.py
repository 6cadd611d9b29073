def test_trip(cheapest_trip):
    """The trip runs from home to the other town, if any does"""
    assert cheapest_trip([("a", "b", 2), ("c", "b", 3)], "a", "c") == ["a", "b", "c"]
    assert cheapest_trip([("a", "b", 2)], "a", "a") == ["a"]
    assert cheapest_trip([("a", "b", 2)], "a", "c") == []


def test_cheapest(cheapest_trip):
    """The trip pays the least in tolls"""
    assert cheapest_trip([("a", "c", 1), ("a", "b", 2), ("b", "c", 3)], "a", "c") == ["a", "c"]
    assert cheapest_trip([("a", "c", 9), ("a", "b", 2), ("b", "c", 3)], "a", "c") == ["a", "b", "c"]
