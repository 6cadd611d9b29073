def test_presses(fewest_presses):
    """It counts the fewest presses"""
    assert fewest_presses(4, 4, 99) == 0
    assert fewest_presses(5, 4, 99) == 2
    assert fewest_presses(7, 2, 99) == 3


def test_limits(fewest_presses):
    """The display has its limits, and some numbers cannot be made"""
    assert fewest_presses(3, 4, 99) == -1
    assert fewest_presses(2, 1, 4) == 2
    assert fewest_presses(2, 1, 3) == -1
