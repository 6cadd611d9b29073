"""All the targets start together.

Level n is then everything that is n changes from its nearest target. Each word is expanded
once, however many targets there are.
"""

from collections import deque
from string import ascii_lowercase


def nearest_from_all(targets: list[str], word_list: list[str]) -> dict[str, int]:
    """The fewest changes between each word and a target."""
    words = set(word_list)
    changes = {}
    for target in targets:
        changes[target] = 0
    queue = deque(targets)
    while queue:
        here = queue.popleft()
        for i in range(len(here)):
            for letter in ascii_lowercase:
                other = here[:i] + letter + here[i + 1 :]
                if other in words and other not in changes:
                    changes[other] = changes[here] + 1
                    queue.append(other)
    return changes


def nearest_target(word: str, targets: list[str], word_list: list[str]) -> int:
    """The fewest changes between `word` and a target, or -1."""
    return nearest_from_all(targets, word_list).get(word, -1)
