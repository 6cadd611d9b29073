"""Gives each word a column, which is its level, and a row."""

from collections.abc import Collection
from typing import NamedTuple

from grader.checks.oracle import Search
from grader.checks.stage import Stage

MAX_WORDS = 64


class Layout(NamedTuple):
    places: dict[str, tuple[float, float]]
    links: list[tuple[str, str]]
    walls: list[tuple[int, int]]
    levels: int  # How many columns stand for levels: none in a grid.


def lay_out(stage: Stage, touched: Collection[str]) -> Layout | None:
    ends = [stage.start, *filter(None, [stage.goal])]
    words = {*touched, *ends, *stage.places}
    if len(words) > MAX_WORDS:
        return None

    def edges(word: str) -> list[str]:
        return [other for other in stage.edges(word) if other in words]

    links = sorted({(min(a, b), max(a, b)) for a in words for b in edges(a)})
    if stage.places:
        return Layout(dict(stage.places), links, list(stage.walls), levels=0)
    search = Search(edges, ends[:1]).spread()
    # What cannot be reached stands apart, with the goal at the far end.
    beyond = Search(edges, [end for end in ends if end not in search.depth]).spread()
    strays = sorted(words - search.depth.keys() - beyond.depth.keys())
    columns = list(filter(None, [*search.waves, strays, *reversed(beyond.waves)]))
    tallest = max(map(len, columns))
    places = {
        word: (float(x), y + (tallest - len(column)) / 2)
        for x, column in enumerate(columns)
        for y, word in enumerate(column)
    }
    return Layout(places, links, [], levels=len(search.waves))
