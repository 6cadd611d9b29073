"""The same, with whole sets and comprehensions.

One set of unvisited words stands for both the list and the visited set, and `&` picks a word's
neighbours out of it.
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
