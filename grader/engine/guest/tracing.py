"""Ways to watch a call line by line. They are used only to explain: never for a mark."""

from types import FrameType
from typing import Any

import wit_world as host


class Tracer:
    """This one watches nothing."""

    hook: Any = None

    def __init__(self, labels: list[str]) -> None:
        self.cells = {label: number for number, label in enumerate(labels)}

    def given(self, args: list[Any]) -> list[Any]:
        return args

    def report(self) -> object:
        return None


class LineCounter(Tracer):
    count = 0

    def hook(self, frame: FrameType, event: str, argument: object) -> Any:
        self.count += 1
        return self.hook

    def report(self) -> object:
        return self.count


class Profiler(Tracer):
    """Tells the host of a line, and is told how many to let pass before the next."""

    depth = skip = 0

    def hook(self, frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_code.co_filename not in self.cells:
            return None
        self.depth += 1
        return self._inside

    def _inside(self, frame: FrameType, event: str, argument: object) -> Any:
        if event == "return":
            self.depth -= 1
            frame = frame.f_back or frame  # The work now goes on in the caller's line.
        if self.skip:
            self.skip -= 1
        elif (cell := self.cells.get(frame.f_code.co_filename)) is not None:
            self.skip = host.reached(cell, frame.f_lineno or 0, max(0, self.depth))
        return self._inside
