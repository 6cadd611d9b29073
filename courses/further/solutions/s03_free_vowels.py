"""Free changes go to the front.

The deque then holds words of only two prices, the lower first, so it does a priority
queue's job at a queue's cost. A word joins it twice at most.
"""

from collections import deque
from string import ascii_lowercase


def cheapest_ladder(begin: str, end: str, word_list: list[str]) -> int:
    """The lowest price of a ladder, or -1."""
    words = set(word_list)
    best = {begin: 0}
    queue = deque([begin])
    while queue:
        word = queue.popleft()
        if word == end:
            return best[word]
        for i in range(len(word)):
            for new in ascii_lowercase:
                other = word[:i] + new + word[i + 1 :]
                if other in words:
                    free = word[i] in "aeiou" and new in "aeiou"
                    price = best[word] + int(not free)
                    if other not in best or price < best[other]:
                        best[other] = price
                        if free:
                            queue.appendleft(other)
                        else:
                            queue.append(other)
    return -1
