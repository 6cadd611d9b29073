"""Text for a terminal that may be narrow, colourless, a pipe, or without Unicode."""

import codecs
import io
import os
import shutil
import sys
import textwrap
from collections.abc import Sequence

import click

from grader.text import one_line

_PLAIN = {"✓": "+", "✗": "x", "→": "->", "·": "-", "…": "...", "“": '"', "”": '"', "²": "^2"}
_PLAIN |= {"█": "#", "░": ".", "×": "x", "○": "o", "▸": ">", "─": "-", "³": "^3", "√": "sqrt "}


def prepare() -> None:
    """Make characters that the console lacks come out as ASCII, not as an exception."""
    codecs.register_error("plain", _in_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")


def width() -> int:
    return max(24, min(shutil.get_terminal_size().columns, 100))


def has_colour() -> bool:
    return _obeys_escape_codes() and not os.environ.get("NO_COLOR")


def clear() -> None:
    if _obeys_escape_codes():
        click.clear()


def say(text: str = "") -> None:
    click.echo(text, file=sys.stdout, color=has_colour())


def tell(text: str) -> None:
    say(wrap(text))


def read_line(prompt: str = "> ") -> str | None:
    """A line of standard input, or None at its end."""
    if sys.stdin.isatty():
        click.echo(prompt, nl=False)
    sys.stdout.flush()
    return sys.stdin.readline(30_000) or None


def tell_some(lines: Sequence[str], otherwise: str, most: int = 40) -> None:
    for line in [*lines[:most], *([otherwise] if lines[most:] else [])]:
        tell(one_line(line))


def warn(text: str) -> None:
    click.echo(wrap(text), file=sys.stderr)


def wrap(text: str, indent: str = "", first: str | None = None) -> str:
    """Fit each line to the terminal. A line's own indentation carries over to its continuation."""
    lines = []
    for number, line in enumerate(text.split("\n")):
        own = line[: len(line) - len(line.lstrip())]
        lines += textwrap.wrap(
            line,
            width(),
            initial_indent=first if first is not None and number == 0 else indent,
            subsequent_indent=indent + own * 2,
            break_on_hyphens=False,
            break_long_words=False,  # A path must stay whole, to be copied.
        ) or [""]
    return "\n".join(lines)


def table_text(headings: list[str], rows: list[list[str]]) -> str:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    columns = (Column(Text(heading), overflow="fold") for heading in headings)
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*map(Text, row))
    text = io.StringIO()
    room = max(24, shutil.get_terminal_size().columns)
    Console(file=text, width=room, color_system=None, force_jupyter=False).print(table)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())


def _obeys_escape_codes() -> bool:
    if not sys.stdout.isatty() or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        from colorama.winterm import enable_vt_processing

        # The classic console obeys them only when asked to, and its legacy mode never does.
        return bool(enable_vt_processing(sys.stdout.fileno()))
    return True


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end]
    return "".join(_PLAIN.get(char) or ascii(char)[1:-1] for char in missing), error.end
