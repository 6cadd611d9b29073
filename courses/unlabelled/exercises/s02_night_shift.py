"""Step 2: Locked in

You have worked late, and the building is locked. Here is its plan:

    K.S#.
    .#.D.
    ...#E

You are at S, and the exit is E. A step goes one square up, down, left or right. # is a wall, and
a dot is floor. D is a door, which you can pass only once you have been to the key at K.
"""


def steps_out(plan: list[str]) -> int:
    """How few steps take you to the exit, or -1 if you cannot get there.

    steps_out(["S.E"])     gives 2
    steps_out(["SDE"])     gives -1: there is no key
    steps_out(["K.SDE"])   gives 6: two to the key, and four from there

    The rows have one length. There is one S, one E, at most one K, and any number of doors, all
    of which the key opens. Speed counts: a plan may have thousands of squares.
    """
    raise NotImplementedError
