"""Children on Linux and macOS: forked from a zygote, which costs a few milliseconds each."""

import contextlib
import json
import os
import select
import signal
import socket
import subprocess
import tempfile
import time
from functools import cached_property
from typing import Any

from grader.errors import GraderFault
from grader.runner.launcher import CHILD_ENVIRONMENT, Isolation, child_command


class ForkLauncher:
    def __init__(self, isolation: Isolation) -> None:
        self._control, theirs = socket.socketpair()
        scratch = tempfile.mkdtemp(prefix="ladder-")
        with theirs:
            self._zygote = subprocess.Popen(
                [*child_command("zygote"), json.dumps(isolation._asdict())],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                cwd=scratch,
                env={**CHILD_ENVIRONMENT, "TMPDIR": scratch},
                start_new_session=True,  # It must outlive a killed grader, to clear up.
            )

    @cached_property
    def protections(self) -> tuple[str, ...]:
        return tuple(self._reply()[0])

    def start(self) -> "ForkedProcess":
        _ = self.protections  # The zygote's first words.
        self._control.sendall(b"+")
        pid, (line, dumps) = self._reply()
        return ForkedProcess(pid, socket.socket(fileno=line), dumps, self)

    def stop_child(self) -> int:
        self._control.sendall(b"-")
        return int(self._reply()[0])

    def close(self) -> None:
        self._control.close()
        self._zygote.wait()

    def _reply(self) -> tuple[Any, list[int]]:
        """A value, and the descriptors that came with it. Replies are small, and come singly."""
        data, descriptors, _, _ = socket.recv_fds(self._control, 4096, 2)
        if data:
            return json.loads(data), descriptors
        raise GraderFault("The process that starts the learner's code has ended.")


class ForkedProcess:
    def __init__(self, pid: int, line: socket.socket, dumps: int, launcher: ForkLauncher) -> None:
        self.pid = pid
        self._line = line
        self._dumps = dumps
        self._launcher = launcher
        self._outbox = bytearray()
        line.setblocking(False)
        os.set_blocking(dumps, False)

    def send(self, data: bytes) -> None:
        self._outbox += data
        self._flush()

    def receive(self, timeout: float) -> bytes | None:
        writing = [self._line] if self._outbox else []
        readable, writable, _ = select.select([self._line], writing, [], timeout)
        if writable:
            self._flush()
        try:
            return self._line.recv(2**16) if readable else None
        except ConnectionError:
            return b""

    def has_spoken(self) -> bool:
        return bool(select.select([self._line], [], [], 0)[0])

    def ask_where(self) -> None:
        for _ in range(15):
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGPROF)
            time.sleep(0.002)

    def stop(self) -> tuple[int, str]:
        try:
            code = self._launcher.stop_child()
            with contextlib.suppress(BlockingIOError):
                return code, os.read(self._dumps, 2**16).decode("ascii", "replace")
            return code, ""
        finally:
            self._line.close()
            os.close(self._dumps)

    def _flush(self) -> None:
        with contextlib.suppress(BlockingIOError, ConnectionError):
            del self._outbox[: self._line.send(self._outbox)]
