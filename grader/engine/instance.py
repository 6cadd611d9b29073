"""One fresh copy of the engine, and all that it can reach. Nothing that it says is trusted."""

import json
import marshal
from collections.abc import Callable
from concurrent.futures import Future
from random import Random
from typing import Any, Literal

from grader.engine.host import Host, Result, Stopped
from grader.engine.machine import MEMORY_MEGABYTES
from grader.engine.native import NativeHost
from grader.storage import MEGABYTE

Export = Literal[
    "outline",
    "study",
    "shapes",
    "compile",
    "watched",
    "changes",
    "edits",
    "load",
    "prepare",
    "call",
    "share",
    "operate",
]

MAX_REQUESTS = 200_000  # Of the host, which costs it time that no instruction counts.
# What a submission cannot do. It is the same on every machine.
PROTECTIONS = ("files", "metadata", "network", "signals", "processes")
GARBLED = (ValueError, TypeError, LookupError, AttributeError, RecursionError, OverflowError)

_host: Host = NativeHost()


class Listener:
    """Serves the imports of `guest/engine.wit`, for one request."""

    def expand(self, word: str) -> str:
        raise Stopped("garbled")

    def ask(self, message: str) -> str:
        raise Stopped("garbled")

    def fetch(self, name: str) -> str:
        raise Stopped("garbled")

    def printed(self, text: str) -> None:
        """Nobody is reading."""

    def recorded(self, piece: str) -> None:
        raise Stopped("garbled")

    def began(self, statement: int) -> None:
        raise Stopped("garbled")

    def reached(self, cell: int, line: int, depth: int) -> int:
        raise Stopped("garbled")


def packed(data: Any) -> str:
    """Version 2 of marshal gives the same bytes in every Python."""
    return marshal.dumps(data, 2).decode("latin-1")


def use(host: Host) -> None:
    """Run the engine on this host, in place of Wasmtime."""
    global _host
    _host = host


def start(job: Callable[[], Result]) -> "Future[Result]":
    return _host.start(job)


def warm_up() -> "Future[None]":
    return start(_host.get_ready)


class Instance:
    """Use it only inside a job."""

    def __init__(self) -> None:
        self._core = _host.new_core(self._serve)
        self.limit_memory(MEMORY_MEGABYTES)
        self._fuel = self.requests = 0
        self.listener = Listener()
        self._random = Random(0)

    def limit_memory(self, megabytes: int) -> None:
        self._core.limit_memory(megabytes)

    @property
    def used(self) -> int:
        """The instructions of the current or last request."""
        return self._fuel - self._core.fuel

    def ask(self, export: Export, data: str, fuel: int, megabytes: int = 4) -> Any:
        self._core.fuel = self._fuel = fuel
        try:
            text = self._core.call(export, data)
            if len(text) > megabytes * MEGABYTE:
                raise Stopped("garbled")
            return json.loads(text)
        except GARBLED:
            raise Stopped("garbled") from None

    def close(self) -> None:
        self._core.close()

    def _serve(self, name: str, *args: Any) -> object:
        self.requests += 1
        if self.requests > MAX_REQUESTS:
            raise Stopped("time")
        longest = 4 * MEGABYTE if name == "ask" else 20_000
        if any(isinstance(arg, str) and len(arg) > longest for arg in args):
            raise Stopped("garbled")
        match name:
            case "tick":
                return None
            case "random":
                return self._random.randbytes(min(int(args[0]), 256))
            case "stop":
                raise Stopped("memory" if args[0] == "memory" else "waiting")
        answer = getattr(self.listener, name)(*args)
        if name in ("ask", "fetch"):  # These may be large.
            self.requests += (len(args[0]) + len(answer)) // 1000
        return answer
