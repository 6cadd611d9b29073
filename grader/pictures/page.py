"""A replay as HTML: a whole page, or the same piece for a notebook."""

import json

from grader.pictures.geometry import draw
from grader.pictures.replay import Replay
from grader.reports.html import render


def page(replay: Replay, template: str = "replay_page.html") -> str:
    script = {"moments": replay.moments, "turns": replay.turns, "opening": replay.opening}
    return render(
        template,
        replay=replay,
        script=json.dumps(script, separators=(",", ":")),
        drawing=draw(replay.layout),
    )
