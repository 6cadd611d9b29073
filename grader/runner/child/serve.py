"""The child's life: load the learner's function, then call it whenever the grader asks."""

import faulthandler
import marshal
import os
import site
import sys
import time
import traceback
from collections.abc import Callable
from types import FrameType
from typing import Any

from grader.runner.child import plain
from grader.runner.child.channel import Channel
from grader.runner.child.loader import Loader
from grader.runner.child.prints import QUOTA, Prints
from grader.runner.child.watching import Scans, watched_list, watched_words

RECURSION_LIMIT = 6000  # Room for a search that recurses once a level on the longest ladder.


def keep_only_standard_library(own_paths: int) -> None:
    """Forget the paths and modules that starting up needed."""
    del sys.path[-own_paths:]
    sys.path[:] = filter(None, sys.path)
    for name in list(sys.modules):
        if name.partition(".")[0] not in {"__main__", *sys.stdlib_module_names}:
            del sys.modules[name]
    site.setquit()
    sys.setrecursionlimit(RECURSION_LIMIT)
    sys.breakpointhook = lambda *args, **options: None


def silence_standard_streams() -> None:
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nothing, stream)
    os.close(nothing)


def serve(channel: Channel, stack_dumps: int) -> None:
    faulthandler.enable(stack_dumps)
    prints = Prints(channel)
    prints.install()
    channel.send("ready")
    entry, modules = channel.receive()
    function = Loader(
        modules,
        on_start=lambda number: channel.send("statement", number),
        on_error=lambda number, error: channel.send("skipped", [number, _described(error)]),
    ).load(entry)
    channel.send("returned", {"value": function is not None})
    while function:
        request = channel.receive()
        prints.room = QUOTA
        try:
            message = "returned", _call(function, channel, *request)
        except BaseException as error:
            message = "raised", _described(error)
        prints.flush()
        channel.send(*message)


def _call(function: Callable[..., object], channel: Channel, packed: bytes, count: bool) -> Any:
    specs = marshal.loads(packed)
    scans: Scans = []
    args = [_built(how, data, channel, scans) for how, data in specs]
    lines = _LineCounter()
    started = time.process_time()
    sys.settrace(lines.trace if count else None)
    try:
        if specs[0][0] == "each":
            value = plain.encode(function(first, *args[1:]) for first in args[0])
        else:
            value = plain.encode(function(*args))
    finally:
        sys.settrace(None)
    seconds = time.process_time() - started
    changed = len(packed) < 10_000 and any(
        not callable(arg) and arg != _built(how, data, channel, [])
        for arg, (how, data) in zip(args, marshal.loads(packed))
    )
    return {
        "value": value,
        "seconds": seconds,
        "lines": lines.count,
        "scans": scans[:5000],
        "changed": changed,
    }


def _built(how: str, data: Any, channel: Channel, scans: Scans) -> Any:
    match how:
        case "graph":
            return channel.neighbours
        case "watched graph":
            return watched_words(channel.neighbours, scans)
        case "watched list":
            return watched_list(data, scans)
    return set(data) if how == "set" else data


class _LineCounter:
    """Counts the lines that run: a measure of work that no clock affects."""

    count = 0

    def trace(self, frame: FrameType, event: str, argument: object) -> Any:
        self.count += 1
        return self.trace


def _described(error: BaseException) -> dict[str, Any]:
    try:
        text = str(error)[:300]
    except BaseException:
        text = ""
    stack = [
        [frame.f_code.co_filename, line] for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    return {"type": type(error).__name__, "text": text, "stack": stack[-40:]}
