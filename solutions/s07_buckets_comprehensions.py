"""The same, with comprehensions.

A loop inside square brackets makes a list. Inside round ones it hands its items on one at a time.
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
