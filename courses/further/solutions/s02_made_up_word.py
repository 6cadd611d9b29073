"""A node is a word and a flag.

The flag says whether the made-up word is spent. It doubles the graph; the search is unchanged.
"""

from collections import deque


def cheating_ladder(begin: str, end: str, word_list: list[str], letters: str) -> int:
    """The words in a shortest ladder with at most one that is not listed, or 0."""
    words = set(word_list)
    length = {(begin, False): 1}
    queue = deque([(begin, False)])
    while queue:
        word, spent = queue.popleft()
        if word == end:
            return length[(word, spent)]
        for i in range(len(word)):
            for letter in letters:
                other = word[:i] + letter + word[i + 1 :]
                if other in words:
                    node = (other, spent)
                elif not spent:
                    node = (other, True)
                else:
                    continue
                if node not in length:
                    length[node] = length[(word, spent)] + 1
                    queue.append(node)
    return 0
