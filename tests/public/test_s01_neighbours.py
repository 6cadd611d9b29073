"""pytest runs each function whose name starts with test_, and hands it your function.

An `assert` fails the test if what follows it is false. Add tests of your own: `ladder check`
runs them too.
"""


def test_one_difference(one_apart):
    """one_apart is true for exactly one difference, wherever it is"""
    assert one_apart("cat", "cot")
    assert one_apart("cat", "bat")
    assert one_apart("see", "set")
    assert one_apart("a", "b")
    assert not one_apart("cat", "cog")
    assert not one_apart("cat", "cat")


def test_order_and_length(one_apart):
    """one_apart minds the order of the letters, and the words' lengths"""
    assert one_apart("tot", "too")
    for other in ["act", "tab", "cats", "cots", "at"]:
        assert not one_apart("cat", other)
        assert not one_apart(other, "cat")


def test_finds_neighbours(neighbours):
    """neighbours finds the listed words that are one apart, and not the word itself"""
    assert neighbours("cat", {"cot", "dog"}) == ["cot"]
    assert sorted(neighbours("cat", {"cat", "bat", "cot", "cab"})) == ["bat", "cab", "cot"]
    assert sorted(neighbours("see", {"set", "bee", "see"})) == ["bee", "set"]
    assert neighbours("cat", {"act", "cart", "at"}) == []
    assert neighbours("cat", set()) == []
