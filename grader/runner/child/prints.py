"""Passes the first lines that a learner's code prints on to the grader."""

import builtins
import io
import sys
from typing import Any

from grader.runner.child.channel import Channel

QUOTA = 2000  # Characters a call. The rest is dropped unformatted, so that printing stays cheap.


class Prints(io.TextIOBase):
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._print = print
        self._pending = ""
        self.room = 0
        self.buffer = self

    def install(self) -> None:
        sys.stdout = sys.stderr = self
        vars(builtins)["print"] = self.print

    def print(self, *values: object, **options: Any) -> None:
        if self.room > 0 or options.get("file") not in (None, self):
            self._print(*values, **options)

    def write(self, text: str | bytes) -> int:
        if self.room > 0:
            kept = text[: self.room]
            self._pending += kept if isinstance(kept, str) else kept.decode(errors="replace")
            self.room -= len(kept)
            # Line by line, so that the prints survive a crash or a timeout.
            if self.room <= 0 or self._pending.endswith("\n"):
                self.flush()
        return len(text)

    def flush(self) -> None:
        if self._pending:
            text, self._pending = self._pending, ""
            self._channel.send("printed", text)

    def reconfigure(self, **options: object) -> None:
        """Real streams have this, and some scripts call it."""
