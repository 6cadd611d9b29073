"""Step 1: The nearest of many

You are at one word, and any of several *targets* will do. How far is the nearest?

    bat <- cat -> cot -> cog        with the targets cog and bat: 1 change

Then answer that for every word at once. Speed counts, with hundreds of words and of targets: let
all the targets start together, in one search. Every word on the way must be in `word_list`, as
`word` and the targets are. All have one length, and use a to z.
"""


def nearest_target(word: str, targets: list[str], word_list: list[str]) -> int:
    """The fewest one-letter changes from `word` to any target, or -1 if none can be reached.

    nearest_target("cat", ["cog", "bat"], ["cat", "cot", "cog", "bat"])  gives 1
    nearest_target("cat", ["cat"], ["cat"])                              gives 0
    nearest_target("cat", ["dog"], ["cat", "dog"])                       gives -1
    """
    raise NotImplementedError


def nearest_from_all(targets: list[str], word_list: list[str]) -> dict[str, int]:
    """For each word from which a target can be reached, the fewest changes to one.

    nearest_from_all(["cog", "bat"], ["cat", "cot", "cog", "bat", "elk"])
    gives {"cog": 0, "bat": 0, "cot": 1, "cat": 1}
    """
    raise NotImplementedError
