"""Which collection held which nodes, at each moment of a recording."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from grader.engine.recording import Box, RecordedStep, flattened
from grader.recording.nodes import Entry, Reader


class Holding(NamedTuple):
    time: int  # The number of a step.
    box: Box
    entries: list[Entry]

    @property
    def nodes(self) -> list[str]:
        return [entry.node for entry in self.entries]


@dataclass(eq=False)
class Holder:
    """A variable that is a collection, or a collection inside one."""

    function: str  # Empty for a part of an object.
    name: str
    versions: list[Holding]

    def at(self, time: int) -> list[str]:
        index = bisect_right(self.versions, time, key=lambda version: version.time)
        return self.versions[index - 1].nodes if index else []

    @cached_property
    def first(self) -> set[str]:
        return next((set(version.nodes) for version in self.versions if version.entries), set())

    @cached_property
    def arrivals(self) -> dict[str, tuple[int, Entry]]:
        """When each node was first in it, and with what."""
        return {e.node: (v.time, e) for v in reversed(self.versions) for e in reversed(v.entries)}

    @cached_property
    def departures(self) -> dict[str, int]:
        """When each node first left it."""
        pairs = reversed(list(pairwise(self.versions)))
        return {node: new.time for old, new in pairs for node in set(old.nodes) - set(new.nodes)}

    @cached_property
    def takes_the_newest(self) -> bool:
        """Whether what was put in last has been taken out first, as from a stack."""
        ordered = pairwise(version for version in self.versions if version.box.kind != "set")
        same = ((a.entries, b.entries) for a, b in ordered if a.box.identity == b.box.identity)
        pairs = [(old, new) for old, new in same if old and new and old != new]
        grown = {new[: len(old)] == old for old, new in pairs if len(new) > len(old)}
        shrunk = {new == old[:-1] for old, new in pairs if len(new) == len(old) - 1}
        return len(grown) == 1 and grown == shrunk

    @cached_property
    def replacements(self) -> list[tuple[int, Any, Any, Any]]:
        """When a dict's entry was changed: the key, and the entry before and after."""
        found = []
        for old, new in pairwise(v for v in self.versions if v.box.kind == "dict"):
            before = dict(old.box.items or ()) if old.box.identity == new.box.identity else {}
            changed = ((k, now) for k, now in new.box.items or () if before.get(k, now) != now)
            found += [(new.time, key, before[key], now) for key, now in changed]
        return found

    @cached_property
    def removals(self) -> list[tuple[int, Entry]]:
        """What was taken out, one at a time."""
        found = []
        for old, new in pairwise(self.versions):
            if old.box.identity == new.box.identity and len(new.entries) == len(old.entries) - 1:
                found += [(new.time, gone) for gone in Counter(old.entries) - Counter(new.entries)]
        return found

    @cached_property
    def additions(self) -> list[tuple[int, str]]:
        """What was put into a collection that was there already."""
        found = []
        for old, new in pairwise(self.versions):
            if old.box.identity == new.box.identity and len(new.entries) > len(old.entries):
                added = new.nodes
                for node in (node for node in old.nodes if node in added):
                    added.remove(node)
                found += [(new.time, node) for node in added]
        return found


def holders(steps: list[RecordedStep], reader: Reader) -> list[Holder]:
    boxes: dict[tuple[str, str], list[tuple[int, Box]]] = defaultdict(list)
    for time, step in enumerate(steps):
        for level, changed in step.changed:
            frame = step.stack[level]
            if isinstance(value := frame.variables.get(changed), Box):
                for name, box in _collections(changed, value):
                    history = boxes["" if "." in name else frame.function, name]
                    if not history or history[-1][1] != box:
                        history.append((time, box))
    found = []
    for key, history in boxes.items():
        members = [list(reader.members(box)) for _, box in history]
        if read := reader.entries(atoms for held in members for atoms in held):
            entries = ([read[atoms] for atoms in held if atoms in read] for held in members)
            found.append(Holder(*key, [Holding(*h, e) for h, e in zip(history, entries)]))
    return found


def _collections(variable: str, value: Box) -> Iterator[tuple[str, Box]]:
    for name, part in flattened({variable: value}):
        if _is_collection(part):
            yield name, part
        yield from _inner(name, part)


def _inner(name: str, value: Any) -> Iterator[tuple[str, Box]]:
    """The collections in a short list or tuple, such as a queue for each side."""
    is_short = isinstance(value, Box) and value.kind in ("list", "tuple") and value.size <= 4
    for i, item in enumerate(value.values if is_short else ()):
        if _is_collection(item) and item.kind != "list":
            yield f"{name}[{i}]", item
        elif isinstance(item, Box) and item.kind == "tuple":
            yield from _inner(f"{name}[{i}]", item)


def _is_collection(value: Any) -> bool:
    return isinstance(value, Box) and value.kind != "tuple" and not value.is_object
