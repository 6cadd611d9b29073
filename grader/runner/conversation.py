"""The grader's side of the line to one child. Nothing that the child says is trusted."""

import contextlib
import json
import marshal
import re
import threading
from collections.abc import Callable, Collection
from functools import cached_property
from typing import Any

import psutil

from grader.errors import GraderFault
from grader.runner.call import Call, Ending, Place, Raised, Reply
from grader.runner.child import channel, plain
from grader.runner.child.prints import QUOTA
from grader.runner.launcher import Process
from grader.runner.limits import TICK, Meter
from grader.storage import MEGABYTE

MAX_MESSAGE = 16 * MEGABYTE
_FRAME = re.compile(r'File "(.*)", line (\d+)')
_GARBLED = (ValueError, TypeError, KeyError, IndexError, RecursionError, OverflowError)


class _Ended(Exception):
    def __init__(self, ending: Ending) -> None:
        self.ending = ending


class Conversation:
    def __init__(self, process: Process, labels: Collection[str]) -> None:
        self._process = process
        self._labels = labels
        self._inbox = bytearray()
        self.alive = True

    @cached_property
    def _usage(self) -> psutil.Process:
        return psutil.Process(self._process.pid)

    def wait_until_ready(self) -> None:
        """No learner's code has run yet, so any failure here is ours."""
        while not self._inbox.endswith(b"\n"):
            data = self._process.receive(timeout=120)
            if not data:
                raise GraderFault(f"A child process did not start. {self.stop()[1]}")
            self._inbox += data
        self._inbox.clear()

    def ask(
        self,
        request: object,
        call: Call,
        seconds: float,
        listener: Callable[[str, Any], None] | None = None,
    ) -> Reply:
        """Send the request and serve the child until it answers or passes a limit."""
        reply = Reply(limit=seconds)
        meter = Meter(self._usage, seconds, len(call.packed) > 2000, self._process.has_spoken)
        self._send(request)
        try:
            while not self._handle(*self._receive(meter.tick), call, reply, listener):
                pass
        except _Ended as end:
            self._abort(end.ending, call, reply)
        except _GARBLED:
            self._abort("garbled", call, reply)
        if reply.ending != "returned":
            reply.seconds = meter.used
        reply.cost, reply.megabytes = meter.used + meter.waited, meter.megabytes
        return reply

    def stop(self) -> tuple[int, str]:
        self.alive = False
        return self._process.stop()

    def raised(self, data: Any) -> Raised:
        return Raised(
            str(data["type"])[:60], str(data["text"])[:300], self._own(data["stack"][-40:])
        )

    def _own(self, places: Any) -> list[Place]:
        return [Place(label, int(line or 0)) for label, line in places if label in self._labels]

    def _handle(
        self,
        kind: str,
        content: Any,
        call: Call,
        reply: Reply,
        listener: Callable[[str, Any], None] | None,
    ) -> bool:
        if kind == "expand" and call.neighbours and isinstance(content, str):
            reply.expanded.append(content[:100])
            if len(reply.expanded) > call.expansions:
                raise _Ended("expansions")
            self._send(list(call.neighbours(content)))
        elif kind == "printed":
            reply.printed = (reply.printed + content)[:QUOTA]
        elif kind == "raised":
            reply.ending, reply.error = "raised", self.raised(content)
        elif kind == "returned":
            reply.value = plain.decode(content["value"])
            reply.seconds = float(content.get("seconds", 0))
            reply.lines_run = int(content.get("lines", 0))
            reply.scans = self._own(content.get("scans", []))
            reply.changed_arguments = bool(content.get("changed"))
        elif listener:
            listener(kind, content)
        else:
            raise _Ended("garbled")
        return kind in ("raised", "returned")

    def _send(self, request: Any) -> None:
        data = marshal.dumps(request)
        self._process.send(len(data).to_bytes(4, "big") + data)

    def _receive(self, tick: Callable[[], Ending | None]) -> tuple[str, Any]:
        searched = 0
        while (end := self._inbox.find(b"\n", searched)) < 0:
            searched = len(self._inbox)
            if excess := tick():
                raise _Ended(excess)
            if searched > MAX_MESSAGE:
                raise _Ended("garbled")
            data = self._process.receive(TICK)
            if data == b"":
                raise _Ended("crashed")
            self._inbox += data or b""
        kind, content = json.loads(self._inbox[:end].decode())
        del self._inbox[: end + 1]
        return kind, content

    def _abort(self, ending: Ending, call: Call, reply: Reply) -> None:
        if ending not in ("crashed", "garbled"):
            self._sample(call)
        reply.ending = ending
        reply.exit_code, dumps = self.stop()
        reply.samples = _stacks(dumps, self._labels)

    def _sample(self, call: Call) -> None:
        """Ask where the child is, and keep serving it meanwhile, or it would only be waiting."""
        sampler = threading.Thread(target=self._process.ask_where)
        sampler.start()
        with contextlib.suppress(_Ended, *_GARBLED):
            while sampler.is_alive():
                message = self._receive(lambda: None if sampler.is_alive() else "time")
                self._handle(*message, call, Reply(), None)
        sampler.join()


def _stacks(dumps: str, labels: Collection[str]) -> list[list[Place]]:
    """The learner's frames in faulthandler's dumps, which are ASCII and innermost first."""
    own = {label.encode("ascii", "backslashreplace").decode(): label for label in labels}
    working: list[list[Place]] = []
    asking: list[list[Place]] = []
    for frames in map(_FRAME.findall, dumps.split("most recent call first")):
        if stack := [Place(own[file], int(line[:9])) for file, line in frames if file in own]:
            in_proxy = any(file == channel.__file__ for file, _ in frames)
            (asking if in_proxy else working).append(stack[::-1])
    return working if 3 * len(working) > len(asking) else asking
