"""Step 5: Toll roads

You are driving from one town to another, with all day to do it and little money. Each road joins
two towns, runs both ways, and has a toll.
"""


def cheapest_trip(roads: list[tuple[str, str, int]], home: str, away: str) -> list[str]:
    """The towns of a trip that pays the least in tolls, with both ends, or [] if there is none.

    cheapest_trip([("a", "b", 2), ("c", "b", 3)], "a", "c")  gives ["a", "b", "c"]
    cheapest_trip([("a", "b", 2)], "a", "a")                 gives ["a"]
    cheapest_trip([("a", "b", 2)], "a", "c")                 gives []

    A road is two towns and a toll, which is 0 or more. Two towns have at most one road. If several
    trips are cheapest, any will do. Speed counts: there may be thousands of towns.
    """
    raise NotImplementedError
