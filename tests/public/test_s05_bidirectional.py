# cat - cot - cog - dog, and by themselves: ask - ark
LINKS = {"cat": ["cot"], "cot": ["cat", "cog"], "cog": ["cot", "dog"], "dog": ["cog"]}
LINKS |= {"ask": ["ark"], "ark": ["ask"]}


def test_counts_words(meet_in_the_middle):
    """The answer counts a ladder's words, whether that is odd or even"""
    assert meet_in_the_middle("cat", "cot", LINKS.get) == 2
    assert meet_in_the_middle("cat", "cog", LINKS.get) == 3
    assert meet_in_the_middle("cat", "dog", LINKS.get) == 4


def test_no_ladder(meet_in_the_middle):
    """Searches that never meet give 0"""
    assert meet_in_the_middle("cat", "ask", LINKS.get) == 0
