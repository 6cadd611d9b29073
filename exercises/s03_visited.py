"""Step 3: Never twice

Real words do not form a tree. If you can go from cat to cot, you can also go back, and
there is often more than one way to reach a word:

    cat --- cot
     |       |
    cap --- cop --- top

Your search from step 2 would go round this square for ever. The cure is to remember which
words you have already reached: the *visited* words. Because BFS spreads level by level,
the first time that it reaches a word is always by a shortest route.

Words wait for their turn in a *queue*: they join at the back and leave from the front. After
`from collections import deque`, `deque([start])` makes one, `append` joins it and `popleft`
leaves it. The lesson has a worked example.

You are handed `neighbours` again. It now gives a list of all of a word's neighbours,
the one that you came from included: neighbours("cot") is ["cat", "cop"].
"""

from collections.abc import Callable, Iterable

# This only names a kind of value: a function that takes a word and gives words.
Neighbours = Callable[[str], Iterable[str]]


def distances(start: str, neighbours: Neighbours) -> dict[str, int]:
    """The fewest changes from `start` to each word that can be reached. `start` is at 0.

    For the graph above:

    distances("cat", neighbours)  gives {"cat": 0, "cot": 1, "cap": 1, "cop": 2, "top": 3}

    Speed counts. Call `neighbours` at most once for each word. A graph may have thousands
    of words, and so may a single level, so asking "have I been here?" must be quick.
    """
    raise NotImplementedError
