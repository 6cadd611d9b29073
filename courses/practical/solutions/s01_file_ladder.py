"""Make every edit of a word, and keep those that are listed.

A word of L letters has about 53·L edits, however many words the file has.
"""

from collections import deque
from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase


def edits(word: str) -> Iterator[str]:
    """Each string that is a change, an insertion or a deletion away."""
    for i in range(len(word) + 1):
        head, tail = word[:i], word[i:]
        yield head + tail[1:]
        for letter in ascii_lowercase:
            yield head + letter + tail[1:]
            yield head + letter + tail


def way_to(last: str | None, came_from: dict[str, str | None]) -> list[str]:
    way = []
    while last is not None:
        way.append(last)
        last = came_from[last]
    return way[::-1]


def file_ladder(begin: str, end: str, path: str) -> list[str]:
    words = set(Path(path).read_text().split())
    came_from: dict[str, str | None] = {begin: None}
    queue = deque([begin])
    while queue:
        word = queue.popleft()
        if word == end:
            return way_to(end, came_from)
        for other in edits(word):
            if other in words and other not in came_from:
                came_from[other] = word
                queue.append(other)
    return []
