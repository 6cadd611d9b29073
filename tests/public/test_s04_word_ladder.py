def test_counts_words(ladder_length):
    """A ladder's length counts its words"""
    assert ladder_length("cat", "cot", ["cot"]) == 2
    assert ladder_length("cat", "dog", ["cot", "cog", "dog"]) == 4
    assert ladder_length("hit", "cog", ["hot", "dot", "dog", "lot", "log", "cog"]) == 5


def test_no_ladder(ladder_length):
    """With no ladder, or an end word that is not listed, the answer is 0"""
    assert ladder_length("cat", "dog", ["cat", "cot", "dog", "dig"]) == 0
    assert ladder_length("cat", "cog", ["cot"]) == 0


def test_begin_listed_or_not(ladder_length):
    """The first word may be listed or not"""
    assert ladder_length("cat", "cog", ["cot", "cog"]) == 3
    assert ladder_length("cat", "cog", ["cat", "cot", "cog"]) == 3
