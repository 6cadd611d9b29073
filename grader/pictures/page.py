"""A picture as one self-contained HTML page. Its script only switches classes on and off."""

from itertools import groupby, pairwise
from typing import Any

from grader.pictures.layout import Layout
from grader.pictures.replay import Panel, Picture
from grader.reports.html import render
from grader.text import clip

MAX_FRAMES = 300
MAX_BARS = 40


def page(picture: Picture) -> str:
    if picture.layout:
        views = [_drawn(panel, picture.layout) for panel in picture.panels]
    else:
        most = max(len(m) for panel in picture.panels for m in [[], *panel.by_level().values()])
        views = [_summarised(panel, most) for panel in picture.panels]
    return render("replay.html", picture=picture, views=views, **_geometry(picture.layout))


def _geometry(layout: Layout | None) -> dict[str, Any]:
    if not layout:
        return {}
    box = 20 + 9 * min(12, max(map(len, layout.places)))
    across, down = (box + 34, 54) if layout.levels else (box + 12, box)

    def centre(place: tuple[float, float]) -> tuple[float, float]:
        return (place[0] + 0.5) * across, 26 + (place[1] + 0.5) * down

    points = {word: centre(place) for word, place in layout.places.items()}
    walls = list(map(centre, layout.walls))
    width, height = (max(axis) for axis in zip(*points.values(), *walls))
    size = width + across / 2 + 10, height + down / 2
    return {"box": box, "across": across, "points": points, "walls": walls, "size": size}


def _drawn(panel: Panel, layout: Layout) -> dict[str, Any]:
    words: dict[str, dict[str, Any]] = {
        word: {"found": [None, None], "turns": [], "early": False} for word in layout.places
    }
    for side, word in enumerate(panel.starts):
        words[word]["found"][side] = 0
    for turn, move in enumerate(panel.moves, start=1):
        words[move.word]["turns"].append(turn)
        words[move.word]["early"] |= move.early
        for word in move.found:
            words[word]["found"][move.side] = turn
    doing = ["Start.", *(f"Expand {move.word}." for move in panel.moves)]
    frames = [
        f"{action} Frontier: {clip(', '.join(waiting), 150) or 'empty'}."
        for action, (waiting, _) in zip(doing, panel.queues())
    ]
    return {
        "panel": panel,
        "frames": frames,
        "words": words,
        "rungs": {rung for route in panel.routes for rung in pairwise(route)},
        "claimed": {rung for route in panel.claimed for rung in pairwise(route)},
    }


def _summarised(panel: Panel, most: int) -> dict[str, Any]:
    """A frame for each run of moves on one level, and a bar for each level."""
    runs = [(key, len(list(run))) for key, run in groupby(panel.moves, lambda m: (m.side, m.level))]
    runs = runs[:MAX_FRAMES]
    bars = [
        {
            "side": side,
            "level": level,
            "count": len(moves),
            "repeats": sum(move.repeat for move in moves),
            "share": 100 * len(moves) / most,
            "turn": next(
                (i for i, (key, _) in enumerate(runs, 1) if key == (side, level)), len(runs)
            ),
        }
        for (side, level), moves in list(panel.by_level().items())[:MAX_BARS]
    ]
    frames = ["Start.", *(f"Expand {size:,} on level {key[1]}." for key, size in runs)]
    return {
        "panel": panel,
        "frames": frames,
        "bars": bars,
        "left_out": len(panel.by_level()) - len(bars),
    }
