"""Step 2: One made-up word

This ladder may cheat once: one word on it, between its ends, need not be listed.

    cat -> (cet) -> wet        cet is made up

Where you can go next now depends on more than the word. What else must a node remember?
"""


def cheating_ladder(begin: str, end: str, word_list: list[str], letters: str) -> int:
    """The number of words in a shortest such ladder, both ends counted, or 0 if there is none.

    cheating_ladder("aa", "bb", ["aa", "bb"], "ab")      gives 3: aa, (ab), bb
    cheating_ladder("aaa", "bbb", ["aaa", "bbb"], "ab")  gives 0: it would take two

    `begin` and `end` are different, and both are listed. Every word, made up or not, has one
    length and uses only `letters`. Speed counts: there may be hundreds of words.
    """
    raise NotImplementedError
