def test_one_gap(cheating_ladder):
    """One missing word may be made up, and none need be"""
    assert cheating_ladder("aa", "ab", ["aa", "ab"], "ab") == 2
    assert cheating_ladder("aa", "bb", ["aa", "bb"], "ab") == 3


def test_two_gaps(cheating_ladder):
    """Two missing words are too many"""
    assert cheating_ladder("aaa", "bbb", ["aaa", "bbb"], "ab") == 0
    assert cheating_ladder("aaaa", "bbbb", ["aaaa", "aabb", "bbbb"], "ab") == 0
