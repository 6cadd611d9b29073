"""A graph of parents, read backwards.

The search records every parent on the level before, which costs what step 4 does. Each
parent leads back to `begin`, so building ladders from `end` never meets a dead end, and
takes time in proportion to the answer.
"""

from string import ascii_lowercase


def all_ladders(begin: str, end: str, word_list: list[str]) -> list[list[str]]:
    """Every shortest ladder from `begin` to `end`."""
    words = set(word_list)
    parents: dict[str, list[str]] = {begin: []}
    level = [begin]
    while level and end not in parents:
        found: dict[str, list[str]] = {}  # Apart, so that a word can gather all its parents.
        for word in level:
            for i in range(len(word)):
                for letter in ascii_lowercase:
                    other = word[:i] + letter + word[i + 1 :]
                    if other in words and other not in parents:
                        found.setdefault(other, []).append(word)
        parents.update(found)
        level = list(found)
    if end not in parents:
        return []

    ladders = [[end]]
    while ladders[0][0] != begin:
        longer = []
        for ladder in ladders:
            for parent in parents[ladder[0]]:
                longer.append([parent] + ladder)
        ladders = longer
    return ladders
