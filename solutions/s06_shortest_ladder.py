"""Parent links.

The dict of parents doubles as the visited set, and the ladder is built once, at the end.
That keeps step 4's O(N) space, where a path for every word in the queue could take O(N²).
"""

from collections import deque
from string import ascii_lowercase

Word = str
Ladder = list[Word]


def shortest_ladder(begin: Word, end: Word, word_list: list[Word]) -> Ladder:
    """A shortest ladder from `begin` to `end`, or []."""
    words = set(word_list)
    parent: dict[Word, Word | None] = {begin: None}
    queue = deque([begin])
    while queue:
        word = queue.popleft()
        if word == end:
            return ladder_to(end, parent)
        for i in range(len(word)):
            for letter in ascii_lowercase:
                other = word[:i] + letter + word[i + 1 :]
                if other in words and other not in parent:
                    parent[other] = word
                    queue.append(other)
    return []


def ladder_to(word: Word | None, parent: dict[Word, Word | None]) -> Ladder:
    """The ladder that the parent links give, from its first word to this one."""
    ladder = []
    while word is not None:
        ladder.append(word)
        word = parent[word]
    return ladder[::-1]
