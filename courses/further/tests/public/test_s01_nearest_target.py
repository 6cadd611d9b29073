WORDS = ["cat", "cot", "cog", "bat", "elk"]


def test_nearest(nearest_target):
    """The answer counts the changes to the nearest target"""
    assert nearest_target("cat", ["cog"], WORDS) == 2
    assert nearest_target("cat", ["cog", "bat", "elk"], WORDS) == 1
    assert nearest_target("cat", ["cog", "cat"], WORDS) == 0


def test_out_of_reach(nearest_target):
    """If no target can be reached, the answer is -1"""
    assert nearest_target("cat", ["elk"], WORDS) == -1


def test_from_all(nearest_from_all):
    """Each word that can reach a target has its number, and no other is there"""
    assert nearest_from_all(["cog", "bat"], WORDS) == {"cog": 0, "bat": 0, "cot": 1, "cat": 1}
