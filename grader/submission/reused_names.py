"""Finds top-level code that comes after an answer, and changes a name on which it depends."""

import builtins
from typing import NamedTuple

from grader.engine.call import Place
from grader.submission.answers import Answer


class _Line(NamedTuple):
    place: Place
    code: str
    sets: list[str]
    reads: list[str]  # Inside its functions, so when they are called.
    is_answer: bool


def reused_names(answer: Answer) -> dict[Place, str]:
    """A note on each such statement."""
    own = set(answer.definitions)
    lines = [
        _Line(Place(cell.label, s.line), code, sets, reads, not own.isdisjoint(s.definitions))
        for cell in answer.source.cells
        if cell.statements
        for s, (code, sets, reads) in zip(cell.statements, cell.study.get("globals", ()))
    ]
    end = max((i for i, line in enumerate(lines) if line.is_answer), default=-1)
    if end < 0:
        return {}
    # A helper may come after the answer, and then its first definition is the one meant.
    meant = {name: line for line in [*lines[:end:-1], *lines[: end + 1]] for name in line.sets}
    needed, waiting = set(), list(lines[end].reads)
    while waiting:
        if (name := waiting.pop()) not in needed:
            needed.add(name)
            waiting += meant[name].reads if name in meant else []
    needed -= {*lines[end].sets}
    notes = {}
    for line in lines[end + 1 :]:
        for name in (name for name in line.sets if name in needed):
            first = meant[name]
            if first.code != line.code:
                earlier = f"it had from {first.place.label}, line {first.place.line}"
            elif first is line and hasattr(builtins, name):
                earlier = "Python gives it"
            else:
                continue
            notes[line.place] = (
                f"{line.place.label}, line {line.place.line} gives `{name}` a new value, in place "
                f"of the one that {earlier}. {answer.definitions[-1].name} depends on `{name}`, "
                "and is checked after all of the file has run. If the change is not meant for it, "
                "use another name there."
            )
    return notes
