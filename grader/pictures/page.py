"""A replay as HTML: a whole page, or the same piece for a notebook."""

import json
from itertools import pairwise
from typing import Any

from grader.pictures.layout import Layout
from grader.pictures.replay import Replay
from grader.reports.html import render

CELL = 46  # Pixels, in a grid.


def page(replay: Replay, template: str = "replay_page.html") -> str:
    script = {"moments": replay.moments, "turns": replay.turns, "opening": replay.opening}
    return render(
        template,
        replay=replay,
        script=json.dumps(script, separators=(",", ":")),
        rungs=list(pairwise(replay.route)),
        claimed=sorted({rung for route in replay.claimed for rung in pairwise(route)}),
        **_geometry(replay.layout),
    )


def _geometry(layout: Layout) -> dict[str, Any]:
    letters = min(12, max(map(len, layout.places), default=1))
    box = (max(44, 14 + 10 * letters), 26) if layout.levels else (CELL - 2, CELL - 2)
    across, down = (box[0] + 16, 74) if layout.levels else (CELL, CELL)

    def centre(place: tuple[float, float]) -> tuple[float, float]:
        return 10 + (place[0] + 0.5) * across, 6 + (place[1] + 0.5) * down

    points = {node: centre(place) for node, place in layout.places.items()}
    walls = list(map(centre, layout.walls))
    width, height = (max(axis) for axis in zip(*points.values(), *walls))
    size = width + across / 2 + 10, height + down / 2 + 6
    return {"box": box, "points": points, "walls": walls, "size": size}
