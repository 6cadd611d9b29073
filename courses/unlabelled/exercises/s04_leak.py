"""Step 4: The leak

A pipe has burst in one room of an old hotel. Water runs from a wet room down every drain that it
has, and wets the room at the other end. The plumbing is odd, and a drain may lead anywhere. The
manager wants to know how many carpets to order.
"""


def wet_rooms(drains: list[tuple[str, str]], burst: str) -> int:
    """How many rooms get wet in the end, with the one where the pipe has burst.

    wet_rooms([("a", "b"), ("b", "c"), ("d", "a")], "a")  gives 3: no water runs up to d
    wet_rooms([("a", "b"), ("b", "a")], "a")              gives 2
    wet_rooms([("a", "b")], "c")                          gives 1

    A drain (a, b) runs from a to b, and not back. Speed counts: there may be thousands of rooms.
    """
    raise NotImplementedError
