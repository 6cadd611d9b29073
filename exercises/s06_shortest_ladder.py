"""Step 6: The ladder itself

Step 4 told you how long the ladder is. To say which words are on it, remember for each word
the one from which the search first reached it: its *parent*.

    hit <- hot <- dot <- dog <- cog        each arrow points to a parent

When the search arrives at the end, the parents lead all the way back to the beginning.
"""


def shortest_ladder(begin: str, end: str, word_list: list[str]) -> list[str]:
    """The words of any one shortest ladder, from `begin` to `end`, or [] if there is none.

    shortest_ladder("cat", "cog", ["cot", "cog"])  gives ["cat", "cot", "cog"]
    shortest_ladder("cat", "cog", ["cot"])         gives []: cog is not listed

    The rules are those of step 4. Words have one length and use a to z, every word after
    the first must be listed, and `begin` may be listed or not but never equals `end`.

    Speed counts, as in step 4: up to 100,000 words, some with dozens of neighbours.
    """
    raise NotImplementedError
