"""An index of patterns.

Building it costs O(N·L²) for all N words, even those that no search reaches. After that a
word's neighbours take L lookups, whatever the size of the alphabet.
"""


def patterns(word: str) -> list[str]:
    """The word with each position in turn blanked out."""
    found = []
    for i in range(len(word)):
        found.append(word[:i] + "*" + word[i + 1 :])
    return found


def build_buckets(words: list[str]) -> dict[str, list[str]]:
    """The words that have each pattern."""
    buckets: dict[str, list[str]] = {}
    for word in words:
        for pattern in patterns(word):
            buckets.setdefault(pattern, []).append(word)
    return buckets


def bucket_neighbours(word: str, buckets: dict[str, list[str]]) -> list[str]:
    """The other words in this word's buckets. Two different words share at most one."""
    found = []
    for pattern in patterns(word):
        for other in buckets.get(pattern, []):
            if other != word:
                found.append(other)
    return found
