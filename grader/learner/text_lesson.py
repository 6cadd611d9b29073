"""A lesson in the terminal. Its code is run as it is reached, as a notebook would run it."""

import ast
import re
import shutil
import sys
from collections.abc import Iterator
from typing import Any

from click import style
from rich.console import Console
from rich.markdown import Markdown

from grader.course import Step
from grader.errors import BadInput
from grader.learner.calling import functions_of, still_to_pass
from grader.lessons import ANSWER, parts_of
from grader.pictures.reference import race
from grader.pictures.text import as_bars
from grader.reports.console import has_colour, say, width, wrap
from grader.workspace import Workspace

_REVEALED = re.compile(r"<details><summary>.*?</summary>(.*?)</details>", re.S)
_GO_ON = "Press Enter to go on, or q and Enter to stop."
_DECIDE = "Decide first. Then press Enter for the answer."
_COMMANDS = {"compare": "solution"}


def read_lesson(workspace: Workspace, step: Step, waits: bool = True) -> bool:
    """Returns whether it was read to the end. It waits before unread lines would scroll away."""
    unread = 0
    for block in _blocks(workspace, step):
        is_prompt, rows = block in (_GO_ON, _DECIDE), block.count("\n") + 2
        if unread and (is_prompt or unread + rows >= shutil.get_terminal_size().lines):
            if waits and not _wait(block if is_prompt else _GO_ON):
                return False
            unread = 0
        if not is_prompt:
            say(f"{block}\n")
            unread += rows
    return True


def _blocks(workspace: Workspace, step: Step) -> Iterator[str]:
    names: dict[str, Any] = dict(functions_of(workspace))
    for part in parts_of(step):
        if part.text.startswith("## "):
            yield _GO_ON
        if part == ANSWER:
            file = workspace.shown(workspace.file(step))
            yield wrap(f"Open {file} in an editor. `ladder watch` checks it whenever you save.")
        elif part.is_code:
            yield from filter(None, _code(workspace, part.text, names))
        else:
            for i, text in enumerate(_REVEALED.split(part.text)):
                if i % 2:
                    yield _DECIDE
                yield from filter(None, _prose(f"**Answer:** {text.strip()}" if i % 2 else text))


def _wait(prompt: str) -> bool:
    """Returns whether to go on. Through a pipe, it waits for nothing."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return True
    say(style(prompt, dim=True))
    return sys.stdin.readline().lower() not in ("", "q\n")


def _prose(text: str) -> list[str]:
    console = Console(width=width(), color_system="standard" if has_colour() else None)
    with console.capture() as captured:
        console.print(Markdown(re.sub(r"(?m)^#+ (.*)", r"**\1**", text), code_theme="ansi_dark"))
    lines = (line.rstrip() for line in captured.get().splitlines())
    return "\n".join(lines).strip("\n").split("\n\n")


def _code(workspace: Workspace, text: str, names: dict[str, Any]) -> list[str]:
    first, _, rest = text.partition("\n")
    match first.split():
        case ["%ladder", "race", begin, end]:
            return as_bars(race(begin, end)).split("\n\n")
        case ["%ladder", action, *arguments]:
            command = " ".join(["ladder", _COMMANDS.get(action, action), *arguments])
            return [style(f"    {command}", bold=True)]
        case ["%%after", *steps]:
            return [_listing(rest), still_to_pass(workspace, steps) or _run(rest, names)]
    return [_listing(text), _run(text, names)]


def _listing(code: str) -> str:
    return style("\n".join(f"    {line}".rstrip() for line in code.split("\n")), fg="cyan")


def _run(code: str, names: dict[str, Any]) -> str:
    """A last line that has a value shows it."""
    lines: list[str] = []
    names["print"] = lambda *values: lines.append(" ".join(map(str, values)))
    *body, last = ast.parse(code).body
    statements = ast.Module(body if isinstance(last, ast.Expr) else [*body, last], [])
    try:
        exec(compile(statements, "lesson", "exec"), names)
        value = eval(ast.unparse(last), names) if isinstance(last, ast.Expr) else None
        lines += [] if value is None else [repr(value)]
    except BadInput as problem:
        lines.append(str(problem))
    return wrap("\n".join(f"  ▸ {line}" for line in lines))
