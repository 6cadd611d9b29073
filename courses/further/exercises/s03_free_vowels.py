"""Step 3: Free vowels

Changing one vowel (a, e, i, o or u) into another is now free. Any other change costs 1.

    bat -> bit -> sit -> set        free, 1, free: the price is 1

The cheapest ladder need not be the shortest, so the first that plain breadth-first search
finds may be too dear. Keep the queue in order of price instead. This is *0-1 BFS*.
"""


def cheapest_ladder(begin: str, end: str, word_list: list[str]) -> int:
    """The lowest price of a ladder from `begin` to `end`, or -1 if there is none.

    cheapest_ladder("bat", "bit", ["bit"])         gives 0
    cheapest_ladder("bat", "sit", ["bit", "sit"])  gives 1
    cheapest_ladder("bat", "sit", ["sit"])         gives -1

    Every word after the first must be listed. All have one length, and use a to z. `begin`
    never equals `end`. Speed counts: there may be a thousand words.
    """
    raise NotImplementedError
