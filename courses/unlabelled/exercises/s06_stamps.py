"""Step 6: Exact postage

A small parcel has little room for stamps. You have as many as you like of a few values, and you
will not pay a penny too much.
"""


def fewest_stamps(values: list[int], postage: int) -> int:
    """How few stamps add up to exactly `postage`, or -1 if none do.

    fewest_stamps([1, 5], 11)  gives 3: two of 5, and one of 1
    fewest_stamps([4], 0)      gives 0
    fewest_stamps([4, 6], 9)   gives -1

    There is at least one value, and each is 1 or more. Speed counts: the postage may be in the
    thousands.
    """
    raise NotImplementedError
