"""Children on any platform, Windows included: a fresh interpreter each, and no isolation."""

import contextlib
import os
import queue
import shutil
import subprocess
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from grader.runner.child.alone import DUMP_REQUEST
from grader.runner.launcher import CHILD_ENVIRONMENT, child_command


class SpawnLauncher:
    protections: tuple[str, ...] = ()

    def start(self) -> "SpawnedProcess":
        return SpawnedProcess()

    def close(self) -> None:
        """Nothing is kept between children."""


class SpawnedProcess:
    def __init__(self) -> None:
        self._scratch = Path(tempfile.mkdtemp(prefix="ladder-"))
        self._dumps = tempfile.TemporaryFile()  # noqa: SIM115 (closed in stop)
        their_input, self._input = os.pipe()
        output, their_output = os.pipe()
        self._child = subprocess.Popen(
            child_command("alone"),
            stdin=their_input,
            stdout=their_output,
            stderr=self._dumps,
            cwd=self._scratch,
            env=CHILD_ENVIRONMENT,
        )
        os.close(their_input)
        os.close(their_output)
        self.pid = self._child.pid
        # Windows cannot wait on a pipe with a timeout, so threads do the waiting.
        self._inbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._writer = ThreadPoolExecutor(max_workers=1)
        threading.Thread(target=self._read, args=(output,), daemon=True).start()

    def send(self, data: bytes) -> None:
        self._writer.submit(self._write, data)

    def receive(self, timeout: float) -> bytes | None:
        try:
            return self._inbox.get(timeout=timeout)
        except queue.Empty:
            return None

    def has_spoken(self) -> bool:
        return not self._inbox.empty()

    def ask_where(self) -> None:
        (self._scratch / DUMP_REQUEST).touch()
        time.sleep(0.15)

    def stop(self) -> tuple[int, str]:
        with contextlib.suppress(psutil.Error):
            for descendant in psutil.Process(self.pid).children(recursive=True):
                with contextlib.suppress(psutil.Error):
                    descendant.kill()
        self._child.kill()
        code = self._child.wait()
        self._writer.submit(os.close, self._input)
        self._writer.shutdown(wait=False)
        shutil.rmtree(self._scratch, ignore_errors=True)
        with self._dumps:
            self._dumps.seek(0)
            return code, self._dumps.read(2**16).decode("ascii", "replace")

    def _write(self, data: bytes) -> None:
        while data:
            data = data[os.write(self._input, data) :]

    def _read(self, output: int) -> None:
        while data := os.read(output, 2**16):
            self._inbox.put(data)
        self._inbox.put(b"")
        os.close(output)
