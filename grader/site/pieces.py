"""The pieces of HTML that the page shows. Some are made with the site, and some in the browser."""

import io
import re
from collections.abc import Sequence
from traceback import extract_tb

from grader.course.lessons import Code
from grader.course.workspace import Workspace
from grader.display.html import render
from grader.errors import BadInput
from grader.learn.lesson_code import Picture, lesson_names, run_cell, still_to_pass
from grader.tutor.replay.replay import Replay
from grader.tutor.replay.views import page

MAX_PRINTED = 10_000  # Characters, from one cell.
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


class _Flood(BaseException):
    """A cell has printed more than anyone would read."""


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() > MAX_PRINTED:
            raise _Flood
        return super().write(text[:MAX_PRINTED])


def cells_run(workspace: Workspace, cells: Sequence[str]) -> list[str]:
    """What each of a lesson's cells shows, when they are run in order from the first."""
    names, shown = lesson_names(workspace), []
    for cell in map(Code, cells):
        printed, value, said = _Printed(), None, still_to_pass(workspace, cell.after)
        # An empty line in place of `%%after` keeps the lines' numbers.
        code = "" if said else f"\n{cell.python}" if cell.after else cell.python
        try:
            value = run_cell(code, names, printed)
            said = said if value is None or isinstance(value, Picture) else repr(value)
        except _Flood:
            said = "… It printed so much that it was stopped. Does each loop end?"
        except BadInput as problem:
            said = str(problem)
        except BaseException as error:
            lines = [
                frame.lineno
                for frame in extract_tb(error.__traceback__)
                if frame.filename == "cell"
            ]
            said = (
                "".join(f"Line {line}: " for line in lines[-1:])
                + f"{type(error).__name__}: {error}"
            )
        text = (printed.getvalue() + said[:MAX_PRINTED]).rstrip()
        picture = value._repr_html_() if isinstance(value, Picture) else ""
        shown.append((piece("code", text=text) if text else "") + picture)
    return shown
