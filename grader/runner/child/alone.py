"""Starts a child on any platform: a fresh interpreter that talks over its standard streams."""

import faulthandler
import os
import threading
import time
from pathlib import Path

from grader.runner.child.channel import Channel
from grader.runner.child.serve import keep_only_standard_library, serve, silence_standard_streams

DUMP_REQUEST = ".where-are-you"


def main(own_paths: int) -> None:
    channel, stack_dumps = Channel(os.dup(0), os.dup(1)), os.dup(2)
    silence_standard_streams()
    keep_only_standard_library(own_paths)
    request = Path.cwd() / DUMP_REQUEST
    threading.Thread(target=_dump_on_request, args=(request, stack_dumps), daemon=True).start()
    serve(channel, stack_dumps)


def _dump_on_request(request: Path, stack_dumps: int) -> None:
    """Windows has no signal for "where are you?", so the grader asks by making a file."""
    while not request.exists():
        time.sleep(0.05)
    for _ in range(12):
        faulthandler.dump_traceback(stack_dumps)
        time.sleep(0.001)
