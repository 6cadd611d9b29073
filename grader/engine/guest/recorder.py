"""Notes each line that the learner's code runs, and what that did to its variables."""

import json
import queue
import sys
from collections import deque
from itertools import islice
from types import FrameType, ModuleType
from typing import Any

import wit_world as host

from .loader import Solution
from .plain import MAX_RECORDED_ITEMS
from .tracing import Tracer

MAX_DEPTH = 4
MAX_FRAMES = 4  # In a deeper stack: the outermost three, and the one that is running.
MAX_CHARACTERS = 800_000
_PIECE = 16_000  # Characters that the host takes at once.
_SCALARS = {str, int, float, bool, type(None)}
_CONTAINERS = (dict, set, frozenset, deque, tuple, list)
_GENERATOR = 0x20  # A flag of code objects.
_as_json = json.JSONEncoder(separators=(",", ":")).encode


class _Frame:
    def __init__(self, frame: FrameType) -> None:
        self.frame = frame
        self.line = 0  # The line that is running.
        self.known: dict[str, tuple[Any, Any]] = {}  # Each value, and a mark that changes with it.
        names, code = frame.f_globals, frame.f_code
        self.shared = [n for n in code.co_names if type(names.get(n)) in (int, *_CONTAINERS)]


class Recorder(Tracer):
    """A step is [event, cell, line, function, depth, changes, value]. See `engine/recording.py`."""

    def __init__(self, labels: list[str]) -> None:
        super().__init__(labels)
        self._stack: list[_Frame] = []
        self._identities: dict[int, tuple[int, object]] = {}  # Held, so that no id is reused.
        self._unsent: list[str] = []
        self._steps = self._characters = 0
        self._raised = self._saw_an_object = False

    def hook(self, frame: FrameType, event: str, argument: object) -> Any:
        code = frame.f_code
        if code.co_name == "_neighbours" and code.co_filename not in self.cells and self._stack:
            self._note("asked", self._stack[-1].line, frame.f_locals["word"])
        if code.co_filename not in self.cells or code.co_name.startswith("<"):
            return None
        self._stack.append(_Frame(frame))
        resumed = code.co_flags & _GENERATOR and frame.f_lineno != code.co_firstlineno
        self._note("resumed" if resumed else "call", frame.f_lineno)
        return self._inside

    def report(self) -> object:
        text, self._unsent = "".join(self._unsent), []
        for start in range(0, len(text), _PIECE):
            host.recorded(text[start : start + _PIECE])
        return None

    def _inside(self, frame: FrameType, event: str, argument: object) -> Any:
        top = self._stack[-1]
        if event == "return":
            how = "yield" if frame.f_code.co_flags & _GENERATOR else "return"
            self._note("raised" if self._raised else how, frame.f_lineno, argument)
            self._stack.pop()
        elif event == "line":
            if top.line:
                self._note("line", top.line)
            top.line = frame.f_lineno
        self._raised = event == "exception" and argument[0] is not StopIteration  # type: ignore[index]
        return self._inside

    def _note(self, event: str, line: int | None, value: object = None) -> None:
        depth, code = len(self._stack), self._stack[-1].frame.f_code
        watched = [*range(min(depth, MAX_FRAMES) - 1), depth - 1]
        changes = [[level, *change] for level in watched for change in self._changes(level)]
        step = event, self.cells[code.co_filename], line or 0, code.co_name, depth, changes
        self._unsent.append(_as_json([*step, self._encoded(value)]) + "\n")
        self._steps += 1
        self._characters += len(self._unsent[-1])
        # Sending is slow, but what is unsent is lost if the run has to be stopped.
        if len(self._unsent) > self._steps // 8 or len(self._unsent) == 100:
            self.report()
        if self._characters > MAX_CHARACTERS:
            host.stop("memory")

    def _changes(self, level: int) -> list[list[Any]]:
        """[name, value] for each variable that is new or different, and [name] if it has gone."""
        own = self._stack[level]
        variables = {name: own.frame.f_globals.get(name) for name in own.shared}
        variables.update(own.frame.f_locals)
        known, changes = own.known, []
        for name, value in variables.items():
            old, mark = known.get(name, (known, None))
            if old is value and (mark is True or type(mark) is not list and mark == _mark(value)):
                continue
            if callable(value) or isinstance(value, ModuleType) or not name.isidentifier():
                continue
            self._saw_an_object = False
            encoded = self._encoded(value)
            if self._saw_an_object:  # Its repr would not show a change.
                known[name] = value, encoded
            else:
                known[name] = value, type(value) in _SCALARS or _mark(value)
            if old is not value or mark != encoded:
                changes.append([name, encoded])
        for name in known.keys() - variables.keys():
            del known[name]
            changes.append([name])
        return changes

    def _encoded(self, value: Any, depth: int = 0) -> Any:
        """A scalar as it is. Anything else as [kind, identity, size, items]."""
        kind = type(value)
        if kind is str:
            return value[:100]
        if kind in _SCALARS:
            return value if kind is not int or value.bit_length() < 64 else ["int", 0, 0, None]
        base = next((base for base in _CONTAINERS if issubclass(kind, base)), None)
        self._saw_an_object |= base is None
        name = base.__name__ if base else kind.__name__
        contents = value if base else _contents(value)
        if contents is None or depth == MAX_DEPTH:
            return [name, 0, 0, None]
        identity = 0
        if base not in (tuple, frozenset):
            entry = len(self._identities) + 1, value
            identity = self._identities.setdefault(id(value), entry)[0]
        inner, pairs = self._encoded, isinstance(contents, dict)
        items = islice(contents.items() if pairs else contents, MAX_RECORDED_ITEMS)
        if pairs:
            found = [[inner(key, depth + 1), inner(item, depth + 1)] for key, item in items]
            return ["dict" if base else f"class {name}", identity, len(contents), found]
        return [name, identity, len(contents), [inner(item, depth + 1) for item in items]]


def _mark(value: Any) -> object:
    if isinstance(value, _CONTAINERS) and len(value) > MAX_RECORDED_ITEMS:
        return len(value)
    try:
        return repr(value)
    except Exception:  # It holds an object of the learner's, whose __repr__ is broken.
        return None


def _contents(value: Any) -> Any:
    """Never by iterating, which would use a generator up."""
    if isinstance(value, queue.Queue):
        return value.queue
    if type(value) is Solution:  # Only what the learner has set on it.
        return {k: v for k, v in vars(value).items() if not k.startswith("_Solution__")} or None
    package = type(value).__module__.partition(".")[0]
    if callable(value) or package in sys.stdlib_module_names or package == __package__:
        return None
    slots = [name for name in getattr(type(value), "__slots__", ()) if hasattr(value, name)]
    return getattr(value, "__dict__", None) or {n: getattr(value, n) for n in slots} or None
