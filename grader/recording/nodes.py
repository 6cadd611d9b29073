"""Finds the node in a value: in "cat", ("cat", 2), (0, 0, 1), a path, or an object."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from grader.engine.recording import Box
from grader.steps import Atoms, NamedProblem

_WIDEST_NODE = 4  # Atoms.


class Entry(NamedTuple):
    node: str
    numbers: tuple[float, ...]  # Those that are kept with it.


class Reader:
    def __init__(self, problem: NamedProblem, known: Collection[str]) -> None:
        self._problem = problem
        self._known = known
        self._ends = {*problem.starts, *problem.goals}

    def atoms(self, value: Any) -> Atoms:
        """A path stands for its last node."""
        if not isinstance(value, Box):
            return (value,)
        if self.is_path(value):
            return self.atoms(value.values[-1])
        if value.kind == "tuple" or value.is_object or self._is_node(value):
            parts = (None if _is_object(item) else item for item in value.values)
            return tuple(atom for part in parts for atom in self.atoms(part))
        return (None,)

    def is_path(self, value: Box) -> bool:
        if value.kind not in ("list", "tuple") or not value.items:
            return False
        first, last = (self._whole_node(item) for item in (value.items[0], value.items[-1]))
        return first in self._ends and last is not None

    def members(self, value: Box) -> Iterator[Atoms]:
        """What a collection holds. A dict holds its keys."""
        for item in value.items or ():
            if type(item) is str:
                yield (item,)
            elif value.kind == "dict":
                yield self.atoms(item[0]) + (item[1] if type(item[1]) is int else None,)
            else:
                yield self.atoms(item)

    def entries(self, all_atoms: Iterable[Atoms]) -> dict[Atoms, Entry]:
        """One variable keeps its nodes in one place: wherever most of them make sense."""
        by_length = defaultdict(list)
        for atoms in dict.fromkeys(all_atoms):
            by_length[len(atoms)].append(atoms)
        found: dict[Atoms, Entry] = {}
        for length, group in by_length.items():
            spans = [(i, i + w) for w in range(1, _WIDEST_NODE + 1) for i in range(length - w + 1)]
            readings = (self._read(group, *span) for span in spans[:40])
            found |= max(readings, key=self._sense, default={})
        return found

    def _read(self, group: list[Atoms], start: int, end: int) -> dict[Atoms, Entry]:
        found = {}
        for atoms in group:
            if name := self._problem.name_of(atoms[start:end]):
                rest = atoms[:start] + atoms[end:]
                found[atoms] = Entry(name, tuple(x for x in rest if type(x) in (int, float)))
        return found

    def _sense(self, reading: dict[Atoms, Entry]) -> tuple[bool, int, int]:
        names = [entry.node for entry in reading.values()]
        legal = {name for name in names if name in self._known}
        return bool(names) and names[0] in self._ends, len(legal), len(names)

    def _is_node(self, value: Box) -> bool:
        """A list such as [0, 0], or ["cat", 2], that is used as a tuple would be."""
        kinds = set(map(type, value.items or ()))
        return value.kind == "list" and value.size <= _WIDEST_NODE and int in kinds

    def _whole_node(self, value: Any) -> str | None:
        parts = tuple(value.values) if isinstance(value, Box) else (value,)
        is_words = isinstance(value, Box) and len(parts) == 1
        return None if is_words else self._problem.name_of(parts)


def _is_object(value: Any) -> bool:
    return isinstance(value, Box) and value.is_object
