"""Single key presses, without Enter. The only part of `watch` that depends on the platform."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def keys() -> Iterator[Callable[[float], str]]:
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
