"""What a call did, line by line. Every picture, table and wrong move is a view of this."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from grader.engine.call import Place
from grader.engine.host import Stopped
from grader.engine.instance import GARBLED

MAX_CHARACTERS = 1_000_000
_EVENTS = ("call", "resumed", "line", "asked", "return", "yield", "raised")


class Box(NamedTuple):
    """A value that is not a number, a string or None, as it was at one moment."""

    kind: str  # "list", "dict" and so on, or "class Node".
    identity: int  # The same for the same object. It is 0 for one that cannot change.
    size: int
    items: tuple[Any, ...] | None  # The first few hundred. Pairs, for a dict or an object.

    @property
    def has_pairs(self) -> bool:
        return self.kind == "dict" or self.is_object

    @property
    def is_object(self) -> bool:
        return self.kind.startswith("class ")

    @property
    def values(self) -> list[Any]:
        return [item[1] if self.has_pairs else item for item in self.items or ()]


class Frame(NamedTuple):
    function: str
    variables: dict[str, Any]


class RecordedStep(NamedTuple):
    """A line that has just run, and the state that it left."""

    event: str  # As in _EVENTS. "asked" is a call to `neighbours`.
    place: Place
    stack: tuple[Frame, ...]
    changed: tuple[tuple[int, str], ...]  # The frame and the name of each variable.
    gone: tuple[tuple[int, str], ...]
    value: Any  # What was returned, or asked about.

    @property
    def variables(self) -> dict[str, Any]:
        return self.stack[-1].variables


@dataclass
class Recording:
    """It comes from the engine in pieces, as JSON with a step on each line."""

    labels: list[str]
    max_steps: int
    whole: bool = False  # The call came to its end.
    _pieces: list[str] = field(default_factory=list)
    _lines: int = 0
    _size: int = 0

    def receive(self, piece: str) -> None:
        self._pieces.append(piece)
        self._lines += piece.count("\n")
        self._size += len(piece)
        if self._lines > self.max_steps or self._size > MAX_CHARACTERS:
            raise Stopped("time")

    @cached_property
    def steps(self) -> list[RecordedStep]:
        steps: list[RecordedStep] = []
        try:
            lines = "".join(self._pieces).split("\n")[:-1]
            steps.extend(self._read(json.loads(f"[{','.join(lines)}]")))
        except GARBLED:  # The learner's code can write to the host too.
            self.whole = False
        return steps

    def _read(self, rows: list[Any]) -> Iterator[RecordedStep]:
        stack: list[Frame] = []
        for event, cell, line, function, depth, changes, value in rows:
            if _EVENTS.index(event) < 2:
                stack[depth - 1 :] = [Frame(str(function), {})]
            del stack[depth:]
            for level, name, *new in changes:
                variables = dict(stack[level].variables)  # Earlier steps keep the old one.
                if new:
                    variables[str(name)] = _decoded(new[0])
                else:
                    del variables[name]
                stack[level] = Frame(stack[level].function, variables)
            changed = tuple((change[0], change[1]) for change in changes if change[2:])
            gone = tuple((change[0], change[1]) for change in changes if not change[2:])
            place = Place(self.labels[cell], int(line))
            yield RecordedStep(
                event, place, (*stack[:-1], stack[-1]), changed, gone, _decoded(value)
            )


def _decoded(data: Any) -> Any:
    if type(data) is dict:
        raise ValueError("The recorder sends none.")
    if type(data) is not list:
        return data
    box = Box(str(data[0]), int(data[1]), int(data[2]), None)
    if data[3] is None:
        return box
    if box.has_pairs:
        return box._replace(items=tuple((_decoded(k), _decoded(v)) for k, v in data[3]))
    return box._replace(items=tuple([x if type(x) is str else _decoded(x) for x in data[3]]))


def shown(value: Any, room: int = 400) -> str:
    """The value as Python would print it, cut to about so many characters."""
    if not isinstance(value, Box):
        return json.dumps(value, ensure_ascii=False) if type(value) is str else repr(value)
    name = value.kind.removeprefix("class ")
    if value.items is None:
        return f"<{name}>"
    parts: list[str] = []
    for item in sorted(value.items, key=str) if "set" in value.kind else value.items:
        if room <= 0:
            break
        if value.has_pairs:
            key = f"{item[0]}=" if value.is_object else f"{shown(item[0])}: "
            parts.append(key + shown(item[1], room))
        else:
            parts.append(shown(item, room))
        room -= len(parts[-1]) + 2
    if len(parts) < value.size:
        parts.append(f"… {value.size - len(parts):,} more")
    text = ", ".join(parts)
    forms = {"list": "[{}]", "dict": "{{{}}}", "tuple": "({},)" if value.size == 1 else "({})"}
    forms["set"] = "{{{}}}" if parts else "set()"
    return forms[name].format(text) if name in forms else _called(name, text, value.is_object)


def _called(name: str, text: str, is_object: bool) -> str:
    return f"{name}({text})" if is_object else f"{name}([{text}])"


def flattened(variables: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """An object that keeps collections is shown by its parts, as `self.queue`."""
    for name, value in variables.items():
        if isinstance(value, Box) and value.is_object and _keeps_collections(value):
            yield from flattened({f"{name}.{key}": item for key, item in value.items or ()})
        else:
            yield name, value


def _keeps_collections(value: Box) -> bool:
    inner = (item for item in value.values if isinstance(item, Box) and item.identity)
    return any(not item.is_object or _keeps_collections(item) for item in inner)
