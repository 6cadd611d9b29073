"""Step 1: The broken calculator

Only three buttons of a calculator still work. They double the number on the display, take 3 from
it, and add 6 to it. A button does nothing if the result would be below 0 or too large to show.
"""


def fewest_presses(shown: int, wanted: int, largest: int) -> int:
    """How few presses turn `shown` into `wanted`, or -1 if none do.

    fewest_presses(5, 4, 99)  gives 2: take 3, and double
    fewest_presses(4, 4, 99)  gives 0
    fewest_presses(3, 4, 99)  gives -1

    The display shows 0 to `largest`, and both numbers lie in that range. Speed counts: `largest`
    may be in the thousands.
    """
    raise NotImplementedError
