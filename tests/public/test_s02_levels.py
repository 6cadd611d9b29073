"""Each test keeps a tree in a dict, and gives the dict's `get` as `neighbours`."""


def test_path(levels):
    """Level 0 is the start, and no level is empty"""
    tree = {"cat": ["cot"], "cot": ["dot"], "dot": []}
    assert levels("cat", tree.get) == [["cat"], ["cot"], ["dot"]]
    assert levels("dot", tree.get) == [["dot"]]


def test_siblings(levels):
    """Children of one word share a level"""
    tree = {"hit": ["hot"], "hot": ["dot", "lot", "hop"], "dot": [], "lot": [], "hop": []}
    found = levels("hit", tree.get)
    assert [sorted(level) for level in found] == [["hit"], ["hot"], ["dot", "hop", "lot"]]


def test_cousins(levels):
    """Children of different words share a level too"""
    tree = {"cat": ["bat", "cot", "cab"], "bat": ["bad"], "cot": ["dot"], "cab": []}
    tree |= {"bad": ["bed"], "dot": ["dog"], "bed": [], "dog": []}
    found = [sorted(level) for level in levels("cat", tree.get)]
    assert found == [["cat"], ["bat", "cab", "cot"], ["bad", "dot"], ["bed", "dog"]]
