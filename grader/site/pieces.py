"""The pieces of HTML that the page shows. Some are made with the site, and some in the browser."""

import re

from grader.display.html import render
from grader.tutor.replay.replay import Replay
from grader.tutor.replay.views import page

# For each of the kit's commands, what takes its place in the page, and what that is called.
PANELS = {"walk": ("replay", "Replay"), "show": ("replay", "Replay"), "try": ("try", "Try")}
PANELS |= {"cost": ("cost", "Cost"), "quiz": ("quiz", "Quiz"), "hint": ("hints", "Hints")}
PANELS |= dict.fromkeys(["compare", "solution"], ("solutions", "Solutions"))
PANELS |= {"play": ("game", "Play"), "submit": ("download", "Download")}
PANELS |= {"lesson": ("lesson", "Lesson"), "check": ("code", "Check")}


def piece(part: str, **values: object) -> str:
    return with_buttons(render("site.html", part=part, **values))


def replay_piece(replay: Replay) -> str:
    """Without its script, which the page loads as a file."""
    return page(replay, "replay.html").partition("<script>")[0]


def with_buttons(html: str) -> str:
    """Where the kit's words name a command, the page has a button."""

    def button(found: re.Match[str]) -> str:
        panel, label = PANELS[found[1]]
        return f'<button type="button" class="mention" data-open="{panel}">{label}</button>'

    return re.sub(rf"<code>%?ladder ({'|'.join(PANELS)})\b[^<]*</code>", button, html)
