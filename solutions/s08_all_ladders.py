"""A graph of parents, read backwards.

The search records every parent on the level before, which costs what step 4 does. Each
parent leads back to `begin`, so building ladders from `end` never meets a dead end, and
takes time in proportion to the answer.
"""

from string import ascii_lowercase

Word = str
Ladder = list[Word]


def all_ladders(begin: Word, end: Word, word_list: list[Word]) -> list[Ladder]:
    """Every shortest ladder from `begin` to `end`."""
    unvisited = set(word_list)
    parents: dict[Word, list[Word]] = {}
    level = {begin}
    while level and end not in level:
        unvisited -= level  # A whole level at once, so that a word can gather all its parents.
        children = set()
        for word in level:
            for child in candidates(word) & unvisited:
                parents.setdefault(child, []).append(word)
                children.add(child)
        level = children

    ladders = [[end]] if level else []
    while ladders and ladders[0][0] != begin:
        ladders = [[parent, *ladder] for ladder in ladders for parent in parents[ladder[0]]]
    return ladders


def candidates(word: Word) -> set[Word]:
    """Every way to set one position of the word."""
    return {word[:i] + x + word[i + 1 :] for i in range(len(word)) for x in ascii_lowercase}
