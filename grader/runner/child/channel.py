"""The child's line to the grader: marshalled requests in, one JSON message a line out."""

import json
import marshal
import os
from threading import RLock
from typing import Any


class Channel:
    def __init__(self, reading: int, writing: int) -> None:
        self._reader = os.fdopen(reading, "rb")
        self._writer = os.fdopen(writing, "wb")
        self._lock = RLock()  # A learner may call `neighbours` from several threads.

    def receive(self) -> Any:
        header = self._reader.read(4)
        if not header:
            os._exit(0)
        return marshal.loads(self._reader.read(int.from_bytes(header, "big")))

    def send(self, kind: str, content: object = None) -> None:
        with self._lock:
            self._writer.write(json.dumps([kind, content]).encode() + b"\n")
            self._writer.flush()

    def neighbours(self, word: str) -> Any:
        """The `Neighbours` proxy: the grader answers, and counts, each call."""
        if not isinstance(word, str):
            raise TypeError(f"neighbours takes one word, not a {type(word).__name__}")
        with self._lock:
            self.send("expand", word)
            return self.receive()
