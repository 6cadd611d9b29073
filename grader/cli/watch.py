"""`ladder watch`: one screen that checks again whenever a file is saved."""

import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager

import click

from grader.cli.step_report import step_report
from grader.course import Step
from grader.course.workspace import Workspace
from grader.display.console import clear, say, wrap
from grader.errors import BadInput, GraderFault
from grader.learn.actions import Actions, Checked
from grader.learn.standing import finale
from grader.text import printable

POLL_SECONDS = 0.025
SETTLE_SECONDS = 0.01  # An editor may empty or remove a file for a moment as it saves.
GRACE_SECONDS = 0.3  # For an outdated check to end by itself, which is quicker than a new worker.


class _Edited(Exception):
    """A file has changed, so the check under way is of no use."""


def watch(workspace: Workspace, step: Step) -> None:
    with Actions(workspace) as actions:
        screen = _Screen(actions, step)
        # A lesson and a game read whole lines, so they run outside `_keys`.
        while (key := _watch_until_a_key(workspace, screen)) in ("l", "p"):
            screen.visit(key)


def _watch_until_a_key(workspace: Workspace, screen: "_Screen") -> str:
    with _keys() as next_key:
        while (key := next_key(POLL_SECONDS).lower()) not in ("q", "\x04", "l", "p"):
            if action := {"n": screen.skip, "w": screen.walk, "h": screen.hint}.get(key):
                action()
            elif (saved := _snapshot(workspace)) != screen.checked or screen.is_stale:
                time.sleep(SETTLE_SECONDS)
                if _snapshot(workspace) == saved:
                    screen.take(saved)
        return key


def _snapshot(workspace: Workspace) -> object:
    """The files' contents. Unlike events and timestamps, these work in every folder and editor."""
    try:
        tests = (workspace.root / "tests").rglob("test_*.py")
        return workspace.code() | {str(path): path.read_bytes() for path in tests}
    except (BadInput, OSError) as problem:
        return str(problem)


class _Screen:
    def __init__(self, actions: Actions, step: Step) -> None:
        self._actions, self._workspace, self._progress = (
            actions,
            actions.workspace,
            actions.progress,
        )
        self._step = step
        self._report = ""
        self.checked: object = None  # The files, as they were then.
        self.is_stale = False  # The screen shows no result for them.
        self._thread = ThreadPoolExecutor(1)

    def take(self, saved: object) -> None:
        """Check the files, which are as given."""
        before, self.checked, self.is_stale = self.checked, saved, False
        self._follow(before, saved)
        self.check(move_on=saved != before)

    def check(self, move_on: bool = True) -> None:
        passed: list[str] = []
        newly_solved = None
        while True:
            self._draw("\n".join([*passed, wrap(f"Checking {self._step.heading} …")]))
            try:
                for checked in self._until_an_edit(self._actions.checking(self._step)):
                    self._report = step_report(checked)
                    if checked.result.awaits_speed:
                        self._draw("\n".join([*passed, self._report]))
            except _Edited:
                self.is_stale = True
                return
            except (BadInput, GraderFault, OSError) as problem:
                self._report = wrap(printable(str(problem)))
                break
            step, result, notes, printed = checked
            following = result.passed and move_on and self._progress.current(after=step)
            if not result.attempted:
                self._report += "\n\n" + wrap(self._where_to_begin())
            if not following:
                break
            passed += [click.style(wrap(f"✓ {step.heading} passes."), fg="green")]
            passed += [
                wrap(text, "  ")
                for text in [step.afterwards, printed, *(f"Note: {n}" for n in notes)]
                if text
            ]
            self._step, newly_solved = following, step
        passed += [wrap(finale(self._workspace, newly_solved))]
        self._report = "\n\n".join(filter(None, ["\n".join(passed), self._report]))
        self._draw(self._report)

    def _until_an_edit(self, results: Iterator[Checked]) -> Iterator[Checked]:
        """Work each result out in another thread, and give the check up if a file changes."""
        while True:
            running = self._thread.submit(next, results, None)
            while not wait([running], POLL_SECONDS).done:
                if _snapshot(self._workspace) != self.checked:
                    if not wait([running], GRACE_SECONDS).done:
                        self._actions.close()
                    wait([running])
                    raise _Edited
            if not (checked := running.result()):
                return
            yield checked

    def _follow(self, before: object, after: object) -> None:
        """Go to the step whose file was saved, unless the current one's was saved too."""
        if isinstance(before, dict) and isinstance(after, dict):
            names = {name for name in after if after[name] != before.get(name)}
            steps = (self._step, *self._workspace.course.steps)
            self._step = next((s for s in steps if f"exercises/{s.file}" in names), self._step)

    def skip(self) -> None:
        steps = self._workspace.course.steps
        self._step = steps[(steps.index(self._step) + 1) % len(steps)]
        self.check(move_on=False)

    def visit(self, key: str) -> None:
        from grader.cli.lesson import read_lesson
        from grader.cli.puzzle import play

        clear()
        self.is_stale = True
        if key == "p":
            play((), self._workspace)
        elif not read_lesson(self._workspace, self._step):
            return
        say("Press Enter to go back to your work.")
        sys.stdin.readline()

    def _where_to_begin(self) -> str:
        is_new = self._progress.is_new and self._workspace.course.is_about_ladders
        game = "New here? Press p to play the puzzle first. " if is_new else ""
        if not self._step.lesson.exists():
            return f"{game}The task is at the top of the file named below. Open it, and write."
        return f"{game}Press l for this step's lesson. Then open the file named below, and write."

    def _keys_offered(self) -> str:
        step, course = self._step, self._workspace.course
        offers = {"l lesson": step.lesson.exists(), "h hint": step.has_hints, "w walk": True}
        offers |= {"p play": course.is_about_ladders, "n next": True, "q quit": True}
        return " · ".join(["Save to check", *filter(offers.get, offers)])

    def hint(self) -> None:
        heading, hint, _ = self._progress.next_hint(self._step)
        self._draw(self._report, click.style(wrap(f"{heading}: {hint}"), fg="cyan"))

    def walk(self) -> None:
        from grader.tutor.replay.views import as_table

        try:
            table = as_table(self._actions.replay(self._step))
        except (BadInput, GraderFault, OSError) as problem:
            table = wrap(printable(str(problem)))
        self._draw(table, whole=True)

    def _draw(self, body: str, hint: str = "", whole: bool = False) -> None:
        solved = self._progress.solved()
        bar = "".join("█" if step in solved else "░" for step in self._workspace.course.steps)
        footer = [
            *(["", *hint.split("\n")] if hint else []),
            "",
            f"{bar} {len(solved)} of {len(bar)} steps",
            self._workspace.shown(self._workspace.file(self._step)),
            *wrap(self._keys_offered()).split("\n"),
        ]
        lines = body.split("\n")
        if sys.stdout.isatty():
            clear()
            room = shutil.get_terminal_size().lines - len(footer) - 1
            lines = lines if whole else _fitted(lines, room)
        say("\n".join(lines + footer))


def _fitted(lines: list[str], room: int) -> list[str]:
    """On a short screen, the other checks give way first, then empty lines, then the end."""
    failures = [i for i, line in enumerate(lines) if "✗" in line] or [2]
    if len(lines) > room:
        lines = lines[:2] + lines[max(2, failures[0]) : [*failures, len(lines)][1]]
        lines += ["… `ladder check` shows the rest"] * (len(lines) <= room - 1)
    if len(lines) > room >= len(packed := [line for line in lines if line.strip()]):
        return packed
    if len(lines) > room:
        gaps = [i for i, line in enumerate(lines[:room]) if i > 3 and not line.strip()]
        lines = [*lines[: max(gaps, default=max(1, room - 1))], "… `ladder check` shows the rest"]
    return lines


@contextmanager
def _keys() -> Iterator[Callable[[float], str]]:
    """Gives a function that waits some seconds for a key, and returns "" if none came."""
    if not sys.stdin.isatty():
        yield _no_key
    elif sys.platform == "win32":
        import msvcrt

        yield lambda seconds: msvcrt.getwch() if msvcrt.kbhit() else _no_key(seconds)
    else:
        import select
        import termios
        import tty

        def read(seconds: float) -> str:
            if not select.select([0], [], [], seconds)[0]:
                return ""
            return os.read(0, 1).decode(errors="replace") or "q"  # The terminal has closed.

        settings = termios.tcgetattr(0)
        try:
            tty.setcbreak(0)
            yield read
        finally:
            termios.tcsetattr(0, termios.TCSADRAIN, settings)


def _no_key(seconds: float) -> str:
    time.sleep(seconds)
    return ""
