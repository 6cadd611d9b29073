"""Escape codes go only to a terminal that obeys them."""

import os
import sys

import click
import colorama.winterm
import pytest

from grader.display import console
from helpers import posix_only


@posix_only
@pytest.mark.parametrize("obeys", [True, False])
def test_a_windows_console_gets_colour_or_none(monkeypatch, obeys):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.delenv("TERM", raising=False)
    screen, terminal = os.openpty()
    with os.fdopen(terminal, "w") as stdout, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", stdout)
        patch.setattr(sys, "platform", "win32")
        patch.setattr(colorama.winterm, "enable_vt_processing", {terminal: obeys}.get)
        console.clear()
        console.say(click.style("passes", fg="green"))
        shown = b""
        while not shown.endswith(b"\n"):
            shown += os.read(screen, 100)
    os.close(screen)
    assert shown.strip() == (b"\033[2J\033[1;1H\033[32mpasses\033[0m" if obeys else b"passes")
