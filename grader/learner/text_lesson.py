"""A lesson in the terminal. Its code is run as it is reached, as a notebook would run it."""

import ast
import re
import sys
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
from grader.reports.console import has_colour, say, tell, width
from grader.workspace import Workspace

_REVEALED = re.compile(r"<details><summary>.*?</summary>(.*?)</details>", re.S)
_GO_ON = "Press Enter to go on, or q and Enter to stop."
_COMMANDS = {"compare": "solution"}


def read_lesson(workspace: Workspace, step: Step) -> None:
    names: dict[str, Any] = dict(functions_of(workspace))
    for part in parts_of(step):
        # Before code too, so that a section's beginning has been read before it scrolls away.
        is_long_code = part.is_code and part.text.count("\n") > 7
        if (part.text.startswith("## ") or is_long_code) and not _wait(_GO_ON):
            return
        if part == ANSWER:
            file = workspace.shown(workspace.file(step))
            tell(f"Open {file} in an editor. `ladder watch` checks it whenever you save.\n")
        elif part.is_code:
            _code(workspace, part.text, names)
        else:
            for i, text in enumerate(_REVEALED.split(part.text)):
                if i % 2 and not _wait("Decide first. Then press Enter for the answer."):
                    return
                _prose(f"**Answer:** {text.strip()}" if i % 2 else text)


def _wait(prompt: str) -> bool:
    """Returns whether to go on. Through a pipe, it waits for nothing."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return True
    say(style(prompt, dim=True))
    return sys.stdin.readline().lower() not in ("", "q\n")


def _prose(text: str) -> None:
    console = Console(width=width(), color_system="standard" if has_colour() else None)
    with console.capture() as captured:
        console.print(Markdown(re.sub(r"(?m)^#+ (.*)", r"**\1**", text), code_theme="ansi_dark"))
    if shown := "\n".join(line.rstrip() for line in captured.get().splitlines()).strip("\n"):
        say(f"{shown}\n")


def _code(workspace: Workspace, text: str, names: dict[str, Any]) -> None:
    first, _, rest = text.partition("\n")
    match first.split():
        case ["%ladder", "race", begin, end]:
            say("\n\n".join(map(as_bars, race(begin, end))) + "\n")
        case ["%ladder", action, *arguments]:
            command = " ".join(["ladder", _COMMANDS.get(action, action), *arguments])
            say(style(f"    {command}\n", bold=True))
        case ["%%after", *steps]:
            _listing(rest)
            waiting = still_to_pass(workspace, steps)
            say(f"{waiting}\n") if waiting else _run(rest, names)
        case _:
            _listing(text)
            _run(text, names)


def _listing(code: str) -> None:
    say(style("\n".join(f"    {line}".rstrip() for line in code.split("\n")), fg="cyan") + "\n")


def _run(code: str, names: dict[str, Any]) -> None:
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
    if lines:
        tell("\n".join(f"  ▸ {line}" for line in lines) + "\n")
