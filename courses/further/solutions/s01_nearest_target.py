"""All the targets start together.

Level n is then everything that is n changes from its nearest target. Each word is expanded
once, however many targets there are.
"""

from collections import deque
from string import ascii_lowercase


def nearest_target(word: str, targets: list[str], word_list: list[str]) -> int:
    """The fewest changes between `word` and a target, or -1."""
    unvisited = set(word_list) - set(targets)
    queue = deque((target, 0) for target in targets)
    while queue:
        here, changes = queue.popleft()
        if here == word:
            return changes
        for i in range(len(here)):
            for other in (here[:i] + letter + here[i + 1 :] for letter in ascii_lowercase):
                if other in unvisited:
                    unvisited.remove(other)
                    queue.append((other, changes + 1))
    return -1
