"""An index from each ingredient to its companions.

It is made in one pass over the menu, so the search never looks at a dish again.
"""

from collections import defaultdict, deque

from kitchen import load


def way_to(last: str | None, came_from: dict[str, str | None]) -> list[str]:
    way = []
    while last is not None:
        way.append(last)
        last = came_from[last]
    return way[::-1]


def degrees(first: str, last: str, folder: str) -> list[str] | None:
    companions = defaultdict(list)
    for ingredients in load(folder).values():
        for name in ingredients:
            companions[name] += ingredients
    came_from: dict[str, str | None] = {first: None}
    queue = deque([first])
    while queue:
        name = queue.popleft()
        if name == last:
            return way_to(last, came_from)
        for other in companions[name]:
            if other not in came_from:
                came_from[other] = name
                queue.append(other)
    return None
