def test_every_ladder(all_ladders):
    """Every shortest ladder is there, once"""
    assert all_ladders("cat", "cot", ["cot"]) == [["cat", "cot"]]
    found = all_ladders("cat", "cop", ["cot", "cap", "cop"])
    assert sorted(found) == [["cat", "cap", "cop"], ["cat", "cot", "cop"]]
    found = all_ladders("cat", "top", ["cot", "cap", "cop", "top"])
    assert sorted(found) == [["cat", "cap", "cop", "top"], ["cat", "cot", "cop", "top"]]
    assert len(all_ladders("aaa", "bbb", ["aab", "aba", "baa", "abb", "bab", "bba", "bbb"])) == 6


def test_no_ladder(all_ladders):
    """With no ladder, or an end word that is not listed, the answer is []"""
    assert all_ladders("cat", "dog", ["cat", "cot", "dog", "dig"]) == []
    assert all_ladders("cat", "cog", ["cot"]) == []


def test_only_shortest(all_ladders):
    """No longer ladder is there"""
    assert all_ladders("cat", "bat", ["bat", "hat"]) == [["cat", "bat"]]
