"""Step 4: Word ladder

Now put the pieces together. A *ladder* starts at `begin` and stops at `end`. Each word
differs from the one before it in exactly one position, and each word after the first is
in `word_list`. How many words does the shortest ladder have?

    begin "hit", end "cog", word_list ["hot", "dot", "dog", "lot", "log", "cog"]

    hit -> hot -> dot -> dog -> cog        5 words

"Shortest" is the sign that BFS is the tool: it reaches every word by a shortest route. You
never need to build the graph. Work out a word's neighbours when the search gets there.

You may reuse your earlier steps:  from s01_neighbours import neighbours
"""


def ladder_length(begin: str, end: str, word_list: list[str]) -> int:
    """The number of words in a shortest ladder, both ends counted, or 0 if there is none.

    ladder_length("cat", "cot", ["cot"])          gives 2
    ladder_length("cat", "dog", ["cot", "dog"])   gives 0: nothing joins cot to dog
    ladder_length("cat", "cog", ["cot"])          gives 0: cog is not listed

    All the words have the same length, and use the letters a to z. No word is listed
    twice. `begin` may be listed or not, and is never equal to `end`. The function is
    called many times, and each call must stand on its own.

    Speed counts. `word_list` is a list of up to 100,000 words, a ladder may have thousands,
    and a word may have dozens of neighbours. Do not go through the whole list
    for each word, and do not let the queue fill up with repeats.
    """
    raise NotImplementedError
