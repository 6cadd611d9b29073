def test_exact(fewest_stamps):
    """The stamps add up to the postage exactly"""
    assert fewest_stamps([4], 0) == 0
    assert fewest_stamps([1, 5], 11) == 3
    assert fewest_stamps([4, 6], 9) == -1


def test_fewest(fewest_stamps):
    """No other choice has fewer stamps"""
    assert fewest_stamps([1, 3, 4], 6) == 2
    assert fewest_stamps([5, 3], 9) == 3
