def test_counts_changes(min_mutations):
    """The answer counts mutations, whether or not the start is in the bank"""
    assert min_mutations("GATTACAA", "GATTACAC", ["GATTACAC"]) == 1
    assert min_mutations("GATTACAA", "GATTACCC", ["GATTACAA", "GATTACAC", "GATTACCC"]) == 2


def test_impossible(min_mutations):
    """With no way through, or an end that is not in the bank, the answer is -1"""
    assert min_mutations("GATTACAA", "GATTACCC", ["GATTACCC"]) == -1
    assert min_mutations("GATTACAA", "GATTACAC", []) == -1
