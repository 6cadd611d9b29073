"""An index of patterns.

Building it costs O(N·L²) for all N words, even those that no search reaches. After that a
word's neighbours take L lookups, whatever the size of the alphabet.
"""

Word = str
Buckets = dict[str, list[Word]]


def patterns(word: Word) -> list[str]:
    """The word with each position in turn blanked out."""
    return [word[:i] + "*" + word[i + 1 :] for i in range(len(word))]


def build_buckets(words: list[Word]) -> Buckets:
    """The words that have each pattern."""
    buckets: Buckets = {}
    for word in words:
        for pattern in patterns(word):
            buckets.setdefault(pattern, []).append(word)
    return buckets


def bucket_neighbours(word: Word, buckets: Buckets) -> list[Word]:
    """The other words in this word's buckets. Two different words share at most one."""
    sharing = (other for pattern in patterns(word) for other in buckets.get(pattern, []))
    return [other for other in sharing if other != word]
