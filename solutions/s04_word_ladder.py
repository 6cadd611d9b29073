"""Deque with an early exit.

The one to remember. It gives up at once if `end` is not listed, takes from the queue in
constant time, and never returns to `begin`. For N words of length L there are 26·L
candidates a word, each O(L) to build and hash: O(26·N·L²) time, often quoted as O(N·L),
and O(N) words of space.
"""

from collections import deque
from string import ascii_lowercase

Word = str


def ladder_length(begin: Word, end: Word, word_list: list[Word]) -> int:
    """The number of words in a shortest ladder from `begin` to `end`, or 0."""
    words = set(word_list)
    if end not in words:
        return 0
    seen = {begin}
    queue = deque([(begin, 1)])
    while queue:
        word, length = queue.popleft()
        if word == end:
            return length
        for i in range(len(word)):
            head, tail = word[:i], word[i + 1 :]
            for letter in ascii_lowercase:
                candidate = head + letter + tail
                if candidate in words and candidate not in seen:
                    seen.add(candidate)
                    queue.append((candidate, length + 1))
    return 0
