r"""Step 2: Level by level

Drop a stone in a pond, and rings spread out from it. Breadth-first search (BFS) explores
in the same way: first the start, then everything one step away, then everything two steps
away, and so on. Each ring is called a *level*.

This step uses a tree, so no word can be reached twice:

    level 0          cat
                    /   \
    level 1       bat   cot
                   |    /  \
    level 2       bad dot  cog

You do not need your step 1 here. You are handed a function, `neighbours`, which gives a
list of one word's children: neighbours("cot") is ["dot", "cog"], and neighbours("bad")
is []. Calling it on a word is called *expanding* that word.
"""

from collections.abc import Callable, Iterable

# This only names a kind of value: a function that takes a word and gives words.
Neighbours = Callable[[str], Iterable[str]]


def levels(start: str, neighbours: Neighbours) -> list[list[str]]:
    """The words of the tree, as a list of levels.

    For the tree above:

    levels("cat", neighbours)  gives [["cat"], ["bat", "cot"], ["bad", "dot", "cog"]]
    levels("bad", neighbours)  gives [["bad"]]

    Level 0 is [start]. Inside a level any order will do. No level is empty.
    """
    raise NotImplementedError
