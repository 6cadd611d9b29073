def test_ladder(shortest_ladder):
    """The ladder runs from the first word to the last, one change a rung"""
    assert shortest_ladder("cat", "cot", ["cot"]) == ["cat", "cot"]
    assert shortest_ladder("cat", "dog", ["dog", "cog", "cot"]) == ["cat", "cot", "cog", "dog"]


def test_no_ladder(shortest_ladder):
    """With no ladder, or an end word that is not listed, the answer is []"""
    assert shortest_ladder("cat", "dog", ["cat", "cot", "dog", "dig"]) == []
    assert shortest_ladder("cat", "cog", ["cot"]) == []


def test_a_tie(shortest_ladder):
    """Of two ladders that are equally short, either will do"""
    found = shortest_ladder("cat", "cop", ["cot", "cap", "cop"])
    assert found in (["cat", "cot", "cop"], ["cat", "cap", "cop"])
