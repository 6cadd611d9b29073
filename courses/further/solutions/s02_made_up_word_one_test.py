"""The same, with one test for both kinds of move.

`spent or other not in words` is the flag after either kind.
"""

from collections import deque


def cheating_ladder(begin: str, end: str, word_list: list[str], letters: str) -> int:
    """The words in a shortest ladder with at most one that is not listed, or 0."""
    words = set(word_list)
    seen = {(begin, False)}
    queue = deque([(begin, False, 1)])
    while queue:
        word, spent, length = queue.popleft()
        if word == end:
            return length
        for i in range(len(word)):
            for other in (word[:i] + letter + word[i + 1 :] for letter in letters):
                node = other, spent or other not in words
                if (other in words or not spent) and node not in seen:
                    seen.add(node)
                    queue.append((*node, length + 1))
    return 0
