"""Step 5: Meet in the middle

This is the hardest of the core steps. Step 6 does not need it, and may come first.

If every word leads to three new ones, level 10 has 59,049 words, but level 5 has only 243.
So two searches that each go half-way, one from `begin` and one from `end`, do far less
work than one search that goes all the way. This is *bidirectional* search.

    hit -> hot -> dot       the search from hit
                  dot <- dog <- cog       the search from cog

They meet at dot, and the ladder has 5 words. The newest level of a search is called its
*frontier*. Let the sides take turns, a whole level at a time, and stop when they touch.

You are handed `neighbours`, which gives a list of one word's neighbours. Every link runs
both ways. The words are only labels: their spelling tells you nothing.
"""

from collections.abc import Callable, Iterable

# This only names a kind of value: a function that takes a word and gives words.
Neighbours = Callable[[str], Iterable[str]]


def meet_in_the_middle(begin: str, end: str, neighbours: Neighbours) -> int:
    """The number of words in a shortest ladder, both ends counted, or 0 if there is none.

    For the words above:

    meet_in_the_middle("hit", "cog", neighbours)  gives 5
    meet_in_the_middle("hit", "hot", neighbours)  gives 2

    `begin` is never equal to `end`.

    Most of the marks are for the work saved. A graph may have millions of words, and you
    may call `neighbours` 10,000 times; two searches that meet need a few hundred calls.
    Do not expand the same word again and again, and stop when either side runs out of words.
    """
    raise NotImplementedError
