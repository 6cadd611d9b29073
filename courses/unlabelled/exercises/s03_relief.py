"""Step 3: Relief by ferry

After a storm, some islands need supplies, and others have depots. Ferries run between certain
pairs of islands, both ways. The radio asks how soon the first supplies can arrive anywhere that
needs them.
"""


def fewest_crossings(ferries: list[tuple[str, str]], depots: list[str], in_need: list[str]) -> int:
    """How few crossings lead from some depot to some island in need, or -1 if none do.

    fewest_crossings([("a", "b"), ("b", "c"), ("d", "c")], ["a", "d"], ["c"])  gives 1
    fewest_crossings([("a", "b")], ["a"], ["a", "b"])                          gives 0
    fewest_crossings([("a", "b")], ["a"], ["c"])                               gives -1

    Neither list of islands is empty. An island may have no ferry. Speed counts: there may be
    thousands of islands, and hundreds of depots.
    """
    raise NotImplementedError
