"""Lets harmless requests succeed that WebAssembly would refuse, such as to clear the screen."""

import ast
import builtins
import errno
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from typing import Any

_FOR_THE_TERMINAL = {"", "clear", "cls", "color", "pause", "reset", "title", "tput", "chcp"}
_CAPACITIES = {"deque": ("maxlen", 1), "lru_cache": ("maxsize", 0)}  # Its name and position.


def install() -> None:
    vars(builtins).update(__capacity__=_capacity)
    vars(os).update(system=_program(lambda command: 0))
    vars(subprocess).update(call=_program(lambda command: 0))
    vars(subprocess).update(run=_program(lambda command: subprocess.CompletedProcess(command, 0)))
    # An alarm guards against a search that never ends. The engine's own limit does that here.
    vars(signal).update(SIGALRM=14, ITIMER_REAL=0, signal=lambda number, handler: signal.SIG_DFL)
    vars(signal).update(alarm=lambda seconds: 0, setitimer=lambda *timer: (0.0, 0.0))


def _program(success: Callable[[Any], object]) -> Callable[..., object]:
    """Make a way to run programs which skips those that only tidy the terminal."""

    def run(args: Any, *_: object, **__: object) -> object:
        words = args.split() if isinstance(args, str) else list(args)
        if "".join(map(str, words[:1])) not in _FOR_THE_TERMINAL:
            raise OSError(errno.ENOTSUP, "wasi does not support processes.")
        return success(args)

    return run


def fit_capacities(statement: ast.stmt) -> None:
    """Cut a capacity such as `maxlen=10**10` down to 32 bits. Memory runs out long before either.

    The call is rewritten, since a subclass of deque would make every search cost more.
    """
    for call in [node for node in ast.walk(statement) if isinstance(node, ast.Call)]:
        called = vars(call.func).get("id") or vars(call.func).get("attr")
        if called in _CAPACITIES:
            name, position = _CAPACITIES[called]
            call.args[position : position + 1] = map(_fitted, call.args[position : position + 1])
            for keyword in call.keywords:
                keyword.value = _fitted(keyword.value) if keyword.arg == name else keyword.value


def _fitted(size: ast.expr) -> ast.expr:
    match size:
        case ast.Starred() | ast.Constant(None):
            return size
        case ast.Constant(int(number)) if number <= sys.maxsize:
            return size
    call = ast.Call(ast.Name("__capacity__", ast.Load()), [size], [])
    return ast.fix_missing_locations(ast.copy_location(call, size))


def _capacity(size: object) -> object:
    return min(size, sys.maxsize) if type(size) is int else size
