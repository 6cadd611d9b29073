def test_drains(wet_rooms):
    """Water follows the drains, and only one way"""
    assert wet_rooms([("a", "b")], "c") == 1
    assert wet_rooms([("b", "c"), ("a", "b"), ("d", "a")], "a") == 3


def test_once(wet_rooms):
    """A room counts once, however the water gets there"""
    assert wet_rooms([("a", "b"), ("b", "a")], "a") == 2
    assert wet_rooms([("a", "b"), ("a", "c"), ("b", "d"), ("c", "d")], "a") == 4
