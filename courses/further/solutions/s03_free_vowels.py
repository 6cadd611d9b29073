"""Free changes go to the front.

The deque then holds words of only two prices, the lower first, so it does a priority
queue's job at a queue's cost. A word joins it twice at most.
"""

from collections import deque
from string import ascii_lowercase


def cheapest_ladder(begin: str, end: str, word_list: list[str]) -> int:
    """The lowest price of a ladder, or -1."""
    words, best, queue = set(word_list), {begin: 0}, deque([begin])
    while queue:
        word = queue.popleft()
        if word == end:
            return best[word]
        for i, old in enumerate(word):
            for new in ascii_lowercase:
                other = word[:i] + new + word[i + 1 :]
                if other in words:
                    free = old in "aeiou" and new in "aeiou"
                    price = best[word] + (0 if free else 1)
                    if other not in best or price < best[other]:
                        best[other] = price
                        (queue.appendleft if free else queue.append)(other)
    return -1
