r"""Step 8: Every shortest ladder

There can be a tie for the shortest ladder, and then a word may have several parents:

           cot
          /   \
       cat     cop -- top
          \   /
           cap

This puzzle is known as Word Ladder II. It asks for all the winners.
"""


def all_ladders(begin: str, end: str, word_list: list[str]) -> list[list[str]]:
    """Every shortest ladder from `begin` to `end`, once, in any order, or [] if there is none.

    all_ladders("cat", "top", ["cot", "cap", "cop", "top"])
        gives [["cat", "cot", "cop", "top"], ["cat", "cap", "cop", "top"]]

    The rules are those of step 4. Words have one length and use a to z, every word after
    the first must be listed, and `begin` may be listed or not but never equals `end`.

    Speed counts, as in step 4, and in one new way. The answer is never huge, but there may
    be billions of routes into dead ends. Do not follow those one by one.
    """
    raise NotImplementedError
