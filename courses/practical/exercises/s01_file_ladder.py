"""Step 1: A ladder from a file

The words now come from a file, and a move may change a word's length. One move changes a
letter, or puts one in, or takes one out:

    at -> cat -> coat -> cot -> dot -> do

Two files lie beside this one. `few.txt` is short enough to work with by hand, and `words.txt`
has about 3,000 words. The checks use other files too.
"""


def file_ladder(begin: str, end: str, path: str) -> list[str]:
    """A shortest ladder from `begin` to `end`, with both in it, or [] if there is none.

    file_ladder("at", "cart", "few.txt")   gives ["at", "cat", "cart"]
    file_ladder("cat", "cat", "few.txt")   gives ["cat"]
    file_ladder("cat", "fig", "few.txt")   gives []

    The file at `path` has a word on each line, in the letters a to z. It may have empty lines.
    `begin` and `end` are in it, and so must every word of the ladder be. If several ladders are
    shortest, any will do. Speed counts: do not go through all the words at each move.
    """
    raise NotImplementedError
