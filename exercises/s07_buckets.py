"""Step 7: Buckets

Trying a to z at each position is no use for Russian, and hopeless for Chinese. There is a
way to find neighbours that needs no alphabet. Blank out one letter of a word with * and you
have a *pattern*: hot has the patterns *ot, h*t and ho*. Two words are neighbours exactly
when they share a pattern. So sort the words into *buckets*, one for each pattern:

    *ot: hot, dot       h*t: hot, hit       ho*: hot       ...

Words may be of any length and in any alphabet. None contains a *.
"""


def build_buckets(words: list[str]) -> dict[str, list[str]]:
    """For each pattern that some word has, the words that have it, in any order.

    build_buckets(["at", "it"])  gives {"*t": ["at", "it"], "a*": ["at"], "i*": ["it"]}

    No word is listed twice. Speed counts: there may be thousands.
    """
    raise NotImplementedError


def bucket_neighbours(word: str, buckets: dict[str, list[str]]) -> list[str]:
    """Each word in the buckets that is one apart from `word`, once, in any order.

    With the buckets above, "at" gives ["it"], "et" gives ["at", "it"], and "ox" gives [].

    `buckets` is a plain dict, which may lack a pattern. Leave it unchanged. Speed counts:
    there may be tens of thousands of buckets, and as many different characters.
    """
    raise NotImplementedError
