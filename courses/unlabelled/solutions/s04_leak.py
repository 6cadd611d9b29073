"""A stack of rooms whose drains are still to be followed. A queue would do as well."""

from collections import defaultdict


def wet_rooms(drains: list[tuple[str, str]], burst: str) -> int:
    below = defaultdict(list)
    for a, b in drains:
        below[a].append(b)
    wet, waiting = {burst}, [burst]
    while waiting:
        for room in below[waiting.pop()]:
            if room not in wet:
                wet.add(room)
                waiting.append(room)
    return len(wet)
