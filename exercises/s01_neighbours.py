"""Step 1: Neighbours

In a word ladder you get from one word to another by changing one letter at a time, and
every stop must be a real word:

    cat -> cot -> cog -> dog

Think of the words as stepping stones. Two words are *neighbours* if they have the same
length and differ in exactly one position. Before you can search for a way across, you
need to know which stones can be reached from the one that you are standing on.

Words here use the letters a to z only. Replace each `raise` below with your code, and
then check it. The lesson explains all that you need.
"""


def one_apart(a: str, b: str) -> bool:
    """True if a and b have the same length and differ in exactly one position, else False.

    one_apart("cat", "cot")   gives True
    one_apart("cat", "cat")   gives False: no position differs
    one_apart("cat", "act")   gives False: two positions differ
    one_apart("cat", "cats")  gives False: the lengths differ
    """
    raise NotImplementedError


def neighbours(word: str, words: set[str]) -> list[str]:
    """Each word in `words` that is one apart from `word`, once, in any order.

    neighbours("cat", {"cat", "bat", "cot", "dog", "cart"})  gives ["bat", "cot"]

    `word` itself may be in `words` or not.

    Speed counts. `words` may hold 100,000 words, and a search calls this function
    thousands of times, so going through all of `words` is too slow. Asking
    `something in words` is instant, because it is a set. How many words could possibly
    be one apart from "cat"?
    """
    raise NotImplementedError
