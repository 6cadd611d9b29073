"""Each test keeps a graph in a dict, and gives the dict's `get` as `neighbours`."""


def test_counts_changes(distances):
    """The start is at 0, and each change adds 1"""
    links = {"cat": ["cot"], "cot": ["cat", "dot"], "dot": ["cot"]}
    assert distances("cat", links.get) == {"cat": 0, "cot": 1, "dot": 2}
    assert distances("cot", links.get) == {"cot": 0, "cat": 1, "dot": 1}
    assert distances("cat", {"cat": []}.get) == {"cat": 0}


def test_cycles(distances):
    """A cycle neither traps the search nor lengthens a distance"""
    triangle = {"cat": ["bat", "hat"], "bat": ["cat", "hat"], "hat": ["bat", "cat"]}
    assert distances("cat", triangle.get) == {"cat": 0, "bat": 1, "hat": 1}
    ring = {"a": ["b", "e"], "b": ["a", "c"], "c": ["b", "d"], "d": ["c", "e"], "e": ["d", "a"]}
    assert distances("a", ring.get) == {"a": 0, "b": 1, "e": 1, "c": 2, "d": 2}
