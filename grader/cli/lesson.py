"""A lesson in the terminal. Its code is run as it is reached, as a notebook would run it."""

import io
import re
import shutil
import sys
from itertools import product

from click import style
from rich.console import Console
from rich.markdown import Markdown

from grader.course import Step
from grader.course.lessons import Code, Command, Part, Practice, Predict, Prose, YourTurn, parts_of
from grader.course.workspace import Workspace
from grader.display.console import has_colour, read_line, say, width, wrap
from grader.errors import BadInput
from grader.learn.lesson_code import lesson_names, run_cell, still_to_pass
from grader.learn.practice import GAP, check_practice, prediction_answered, readings
from grader.text import printable
from grader.tutor.replay.reference import race
from grader.tutor.replay.views import as_bars

_GO_ON = "Press Enter to go on, or q and Enter to stop."
_COMMANDS = {"compare": "solution"}


def read_lesson(workspace: Workspace, step: Step, waits: bool = True) -> bool:
    """Returns whether it was read to the end."""
    reading = _Reading(workspace, step, waits)
    try:
        for part in parts_of(step):
            reading.take(part)
    except _Stopped:
        return False
    if reading.held_back:
        reading.show(*_prose("## Answers"), *reading.held_back)
    return True


class _Stopped(Exception):
    """The reader has typed q."""


class _Reading:
    """It waits before unread lines would scroll away, and for each answer.

    Answers may come through a pipe too. Once there are none, the lesson's own are held back to
    its end.
    """

    def __init__(self, workspace: Workspace, step: Step, waits: bool) -> None:
        self._workspace, self._step = workspace, step
        self._names = lesson_names(workspace)
        self._is_watched = waits and sys.stdin.isatty() and sys.stdout.isatty()
        self._has_answers = self._is_watched or waits and not sys.stdin.isatty()
        self._unread = 0
        self.held_back: list[str] = []

    def take(self, part: Part) -> None:
        match part:
            case Prose(text):
                if text.startswith("## "):
                    self._pause()
                self.show(*_prose(text))
            case Code():
                waiting = still_to_pass(self._workspace, part.after)
                self.show(_listing(part.python), waiting or self._run(part.python))
            case Command(_, "race", [begin, end]):
                self.show(*as_bars(race(begin, end)).split("\n\n"))
            case Command(_, action, arguments):
                command = " ".join(["ladder", _COMMANDS.get(action, action), *arguments])
                self.show(style(f"    {command}", bold=True))
            case Predict():
                typed = self._ask("Type your answer, and press Enter.")
                self._reveal(typed is not None, "Predict", prediction_answered(part, typed or ""))
            case Practice():
                self._practise(part)
            case YourTurn():
                file = self._workspace.shown(self._workspace.file(self._step))
                how = f"Open {file} in an editor. `ladder watch` checks it whenever you save."
                self.show(wrap(how))

    def show(self, *blocks: str) -> None:
        for block in filter(None, blocks):
            rows = block.count("\n") + 2
            if self._unread + rows >= shutil.get_terminal_size().lines:
                self._pause()
            say(f"{block}\n")
            self._unread += rows

    def _pause(self) -> None:
        if self._is_watched and self._unread:
            self._ask(_GO_ON, prompt="")

    def _ask(self, request: str, prompt: str = "> ") -> str | None:
        if not self._has_answers:
            return None
        if self._is_watched:
            say(style(wrap(request), dim=True))
        line, self._unread = read_line(prompt), 0
        if line is None and self._is_watched or (line or "").strip().lower() == "q":
            raise _Stopped
        self._has_answers = line is not None
        return line

    def _reveal(self, at_once: bool, name: str, answer: str) -> None:
        if at_once:
            self.show(*_prose(f"**Answer:** {answer}"))
        else:
            self.show(wrap("Decide first. The answer is at the end of the lesson."))
            self.held_back += _prose(f"**Answer to {name}:** {answer}")

    def _practise(self, practice: Practice) -> None:
        lines = practice.starter.split("\n")
        marks = dict.fromkeys(practice.open_lines, "▸")
        rows = (f"{marks.get(n, ' ')} {n:2}  {line}" for n, line in enumerate(lines, start=1))
        self.show(style("\n".join(map(str.rstrip, rows)), fg="cyan"))
        check_practice(practice, practice.right)  # A lesson's fault shows even if nobody answers.
        while codes := self._typed_in(practice):
            tried = (check_practice(practice, code) for code in codes)
            practised = max(tried, key=lambda one: one.is_right)
            self.show(wrap(printable(practised.text)))
            if practised.is_right:
                return
        self._reveal(self._has_answers, "a practice", practice.answer)

    def _typed_in(self, practice: Practice) -> list[str]:
        """The exercise with each reading of the learner's lines, or none if they would be told."""
        lines = [[line] for line in practice.starter.split("\n")]
        for number in practice.open_lines:
            [old] = lines[number - 1]
            what = f"the whole of line {number}" + (", or what fills its gap" * (GAP in old))
            if not (typed := (self._ask(f"Type {what}. Enter alone shows it.") or "").strip()):
                return []
            lines[number - 1] = readings(old, typed)
        return ["\n".join(reading) for reading in product(*lines)]

    def _run(self, code: str) -> str:
        printed = io.StringIO()
        try:
            if (value := run_cell(code, self._names, printed)) is not None:
                printed.write(repr(value))
        except BadInput as problem:
            printed.write(str(problem))
        except Exception as error:
            lesson = self._step.lesson
            line = lesson.read_text("utf-8").partition(code)[0].count("\n") + 1
            raise BadInput(f"{lesson}, the cell at line {line}: {error!r}") from None
        return wrap("\n".join(f"  ▸ {line}" for line in printed.getvalue().splitlines()))


def _prose(text: str) -> list[str]:
    console = Console(width=width(), color_system="standard" if has_colour() else None)
    with console.capture() as captured:
        console.print(Markdown(re.sub(r"(?m)^#+ (.*)", r"**\1**", text), code_theme="ansi_dark"))
    lines = (line.rstrip() for line in captured.get().splitlines())
    return "\n".join(lines).strip("\n").split("\n\n")


def _listing(code: str) -> str:
    return style("\n".join(f"    {line}".rstrip() for line in code.split("\n")), fg="cyan")
