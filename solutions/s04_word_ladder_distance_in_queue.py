"""Distance in the queue.

The plainest: each word carries its own length, and nothing is imported but the alphabet.
It pays twice for that. With no early exit, an unlisted `end` costs a search of everything
in reach. And `pop(0)` shifts the whole list, which adds O(N²) cheap moves at worst to the
search's O(26·N·L²) time. Space is O(N) words.
"""

from string import ascii_lowercase

Word = str


def ladder_length(begin: Word, end: Word, word_list: list[Word]) -> int:
    """The number of words in a shortest ladder from `begin` to `end`, or 0."""
    words = set(word_list)
    visited = {begin}
    queue = [(begin, 1)]
    while queue:
        word, length = queue.pop(0)
        if word == end:
            return length
        for i, current in enumerate(word):
            head, tail = word[:i], word[i + 1 :]
            for letter in ascii_lowercase:
                if letter != current:
                    candidate = head + letter + tail
                    if candidate in words and candidate not in visited:
                        visited.add(candidate)
                        queue.append((candidate, length + 1))
    return 0
