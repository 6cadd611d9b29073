def test_prices(cheapest_ladder):
    """A vowel for a vowel is free, and any other change costs 1"""
    assert cheapest_ladder("bat", "bit", ["bit"]) == 0
    assert cheapest_ladder("bat", "sit", ["bit", "sit"]) == 1
    assert cheapest_ladder("ant", "apt", ["apt"]) == 1
    assert cheapest_ladder("lad", "lab", ["lab"]) == 1
    assert cheapest_ladder("sea", "spa", ["spa"]) == 1


def test_no_ladder(cheapest_ladder):
    """With no ladder, the answer is -1"""
    assert cheapest_ladder("bat", "sit", ["sit"]) == -1
