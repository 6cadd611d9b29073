"""Turns a layout into boxes and lines, in pixels.

No link passes behind a node, because links keep to the empty space: the gap between two rows, the
gap between two boxes, and a few lanes to the left of the first column.
"""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from grader.text import clip
from grader.tutor.replay.layout import Layout, Link

MAX_LETTERS = 12
BOX_HEIGHT = 36  # For the name, and the marks of the variables that hold it.
SMALL_LINE, SMALL_LETTER = 12, 6.2  # Of labels and notes.
ROW_GAP, BOX_GAP = 30, 12
LANES, LANE = 3, 6

Point = tuple[float, float]


class Rectangle(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    note: Sequence[str] = ()  # Its lines.

    @property
    def middle(self) -> float:
        return self.x + self.width / 2


class Caption(NamedTuple):
    x: float
    y: float
    lines: Sequence[str]


class Line(NamedTuple):
    kind: str  # "link", "claimed", "rung" or "lost".
    ends: Link
    points: Sequence[Point]


class Drawing(NamedTuple):
    width: float
    height: float
    boxes: dict[str, Rectangle]
    captions: list[Caption]
    lines: list[Line]
    cross: Point | None  # On the link that is dropped.
    prices: list[Caption]  # One on each link, if moves have them.


def placed(layout: Layout) -> Drawing:
    boxes, captions = (_in_a_grid(layout), []) if layout.cells else _in_rows(layout)
    find_way = _across_the_gap if layout.cells else _Ways(boxes).between
    lines = [
        Line(kind, (a, b), points)
        for kind, (a, b) in _links(layout)
        if a in boxes and b in boxes and a != b and (points := find_way(boxes[a], boxes[b]))
    ]
    dropped = (line.points for line in lines if line.ends == layout.emphasis.dropped_link)
    cross = next((_halfway(points) for points in dropped), None)
    corners = [(box.x + box.width, box.y + box.height + 20) for box in boxes.values()]
    corners += [(c.x + _width(c.lines), c.y + len(c.lines) * SMALL_LINE) for c in captions]
    width, height = (max(axis) + 4 for axis in zip((0.0, 0.0), *corners))
    priced = (line for line in lines if layout.has_prices)
    prices = {
        frozenset(line.ends): Caption(*_halfway(line.points), [_price(layout, line.ends)])
        for line in priced
    }
    return Drawing(width, height, boxes, captions, lines, cross, list(prices.values()))


def _price(layout: Layout, link: Link) -> str:
    """Give two, if they differ: on the way down the picture, and then on the way up."""
    ends = sorted(link, key=layout.nodes.index)
    both = (layout.prices.get((a, b)) for a, b in (ends, ends[::-1]))
    return "/".join(dict.fromkeys(f"{price:g}" for price in both if price is not None))


def _links(layout: Layout) -> Iterator[tuple[str, Link]]:
    """In the order of painting."""
    emphasis = layout.emphasis
    rungs = list(pairwise(emphasis.route))
    claimed = sorted({link for route in emphasis.claimed for link in pairwise(route)})
    bold = {frozenset(link) for link in (*rungs, *claimed)}
    yield from (("link", link) for link in layout.links if frozenset(link) not in bold)
    yield from (("claimed", link) for link in claimed)
    yield from (("lost" if emphasis.is_lost else "rung", link) for link in rungs)


def _note(layout: Layout, node: str) -> list[str]:
    meeting = "sides meet" if node == layout.emphasis.meeting else ""
    return textwrap.wrap(layout.emphasis.faults.get(node, meeting), 9, max_lines=3, placeholder="…")


def _width(lines: Sequence[str]) -> float:
    return max(map(len, lines), default=0) * SMALL_LETTER


def _in_rows(layout: Layout) -> tuple[dict[str, Rectangle], list[Caption]]:
    letters = min(MAX_LETTERS, max(map(len, layout.nodes), default=1))
    labels = [textwrap.wrap(clip(row.label, 30), 11) for row in layout.rows]
    left = max(map(_width, labels), default=0) + (LANES + 1) * LANE
    boxes, captions, y = {}, [], 4.0
    for row, label in zip(layout.rows, labels):
        x = left
        for node in row.nodes:
            note = _note(layout, node)
            width = max(44, 12 + 10 * letters, _width(note) + 10)
            boxes[node] = Rectangle(x, y, width, BOX_HEIGHT + SMALL_LINE * len(note), note)
            x += width + BOX_GAP
        captions.append(Caption(0, y + 6, label))
        if row.more:
            captions.append(Caption(x, y + 6, [f"+{row.more:,}", "more"]))
        y += max((boxes[node].height for node in row.nodes), default=BOX_HEIGHT) + ROW_GAP
    return boxes, captions


def _in_a_grid(layout: Layout) -> dict[str, Rectangle]:
    notes = {node: _note(layout, node) for node in layout.cells}
    tallest = BOX_HEIGHT + SMALL_LINE * max(map(len, notes.values()))
    side = max(44, tallest, max(map(_width, notes.values())) + 10)
    left, top = (min(axis) for axis in zip(*layout.cells.values()))
    step = side + BOX_GAP
    return {
        node: Rectangle(4 + (column - left) * step, 4 + (row - top) * step, side, side, notes[node])
        for node, (column, row) in layout.cells.items()
    }


def _across_the_gap(one: Rectangle, other: Rectangle) -> list[Point]:
    """From edge to edge, or corner to corner, of two cells. Only cells that touch are joined."""
    across, down = (round((b - a) / (one.width + BOX_GAP)) for a, b in zip(one[:2], other[:2]))
    half = one.width / 2
    points = [
        (box.middle + way * across * half, box.y + half + way * down * half)
        for box, way in ((one, 1), (other, -1))
    ]
    return points if max(abs(across), abs(down)) == 1 else []


class _Ways:
    """Finds a way between two boxes that stand in rows."""

    def __init__(self, boxes: dict[str, Rectangle]) -> None:
        self._floors: dict[float, float] = {}  # The bottom of each row, by its top.
        for box in boxes.values():
            self._floors[box.y] = max(self._floors.get(box.y, 0), box.y + box.height)
        self._left = min((box.x for box in boxes.values()), default=0)
        self._lanes: dict[tuple[float, ...], int] = {}

    def between(self, one: Rectangle, other: Rectangle) -> list[Point]:
        upper, lower = sorted((one, other), key=lambda box: (box.y, box.x))
        floor = self._floors[upper.y]
        if upper.y == lower.y:
            return self._along_a_row(upper, lower, floor)
        leaving = [(upper.middle, upper.y + upper.height), (upper.middle, floor + 2)]
        arriving = [(lower.middle, lower.y - 2), (lower.middle, lower.y)]
        if lower.y - floor <= ROW_GAP:
            return leaving + arriving
        lane = self._lanes.setdefault((*upper[:2], *lower[:2]), len(self._lanes) % LANES)
        x, margin = self._left - (lane + 1) * LANE, 8 + 3 * lane
        top, bottom = floor + margin, lower.y - margin
        detour = [(upper.middle - 8, top), (x, top), (x, bottom), (lower.middle - 8, bottom)]
        return leaving + detour + arriving

    def _along_a_row(self, first: Rectangle, second: Rectangle, floor: float) -> list[Point]:
        if second.x - first.x - first.width < 2 * BOX_GAP:
            return [(x, first.y + BOX_HEIGHT / 2) for x in (first.x + first.width, second.x)]
        start, end = first.middle + 12, second.middle - 12
        dip = floor + min(14, 4 + (end - start) / 25)
        down = [(start, first.y + first.height), (start, floor + 2), (start + 8, dip)]
        return [*down, (end - 8, dip), (end, floor + 2), (end, second.y + second.height)]


def _halfway(points: Sequence[Point]) -> Point:
    (x1, y1), (x2, y2) = points[len(points) // 2 - 1], points[len(points) // 2]
    return (x1 + x2) / 2, (y1 + y2) / 2
