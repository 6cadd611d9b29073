"""Turns a recorded search into the moments and turns that are shown."""

from collections import Counter
from math import inf
from typing import Any

from grader.engine.call import Place
from grader.engine.recording import Box, RecordedStep, flattened, shown
from grader.recording.search import RecordedSearch
from grader.text import one_line
from grader.tutor.replay.replay import Moment, Turn, Variable

_REMARKS = {"return": "returns {}", "yield": "yields {}", "asked": "calls neighbours({})"}
_REMARKS |= {"raised": "is ended by an exception", "call": "is called"}


def moments(search: RecordedSearch) -> list[Moment]:
    found = []
    for time, step in enumerate(search.steps):
        changes = [
            Variable(
                level, name, one_line(shown(value, 160)), _nodes(search, time, level, name, value)
            )
            for level, changed in step.changed
            for name, value in flattened({changed: step.stack[level].variables.get(changed)})
        ]
        changes += [Variable(level, name, None) for level, name in step.gone]
        remark = one_line(_REMARKS.get(step.event, "").format(shown(step.value, 100)))
        function, depth = step.stack[-1].function, len(step.stack) - 1
        enters = step.event in ("call", "resumed")
        found.append(
            Moment(step.place.label, step.place.line, function, depth, enters, changes, remark)
        )
    return found


def _nodes(search: RecordedSearch, time: int, level: int, name: str, value: Any) -> list[str]:
    problem = search.problem
    if name == "self":
        return []
    if not isinstance(value, Box) or value.kind == "tuple" or value.is_object:
        atoms = search.reader.atoms(value)
        return [entry.node for entry in search.reader.entries([atoms]).values()]
    if problem.places and _is_a_board(value, len(problem.places) + len(problem.walls)):
        earlier = (dict(flattened(s.variables)).get(name) for s in search.steps[:time] if s.changed)
        first = next((v for v in earlier if isinstance(v, Box) and v.size == value.size), value)
        return [
            n for n, (c, r) in problem.places.items() if _cell(value, r, c) != _cell(first, r, c)
        ]
    function = search.steps[time].stack[level].function
    own = (
        h
        for h in search.holders
        if h.name.partition("[")[0] == name and h.function in ("", function)
    )
    fixed = (h for h in own if len(h.versions) > 1 or h in search.seeded or not problem.is_search)
    return [node for holder in fixed for node in holder.at(time)]


def _is_a_board(value: Box, cells: int) -> bool:
    rows = value.values
    return value.size**2 == cells and all(
        isinstance(row, Box) and row.kind == "list" and row.size == value.size for row in rows
    )


def _cell(board: Any, row: int, column: int) -> Any:
    rows = board.values if isinstance(board, Box) else []
    cells = rows[row].values if row < len(rows) and isinstance(rows[row], Box) else []
    return cells[column] if column < len(cells) else None


def turns(search: RecordedSearch, suspects: list[str]) -> tuple[list[Turn], dict[str, str]]:
    """A turn for each node that is taken, or else for each turn of the outermost loop.

    With them come the variables at the end, if the last turn does not show those. The suspects
    are the variables of the line at fault.
    """
    steps = search.steps
    starts = {take.time: take.node for take in search.takes} or dict.fromkeys(
        _loop_turns(search), ""
    )
    if not steps:
        return [], {}
    times = list(starts) or [0]
    spans = list(zip(times, [time - 1 for time in times[1:]] + [len(steps) - 1]))
    room = 60 if len(spans) <= 12 else 20  # Characters for a value.
    rows = [_row(steps, start, _end_of_body(search, start, end), room) for start, end in spans]
    before = _row(steps, max(0, times[0] - 1), 0, room)
    final = _row(steps, len(steps) - 1, 0, room) if search.recording.whole else {}
    late = [name for name, value in final.items() if rows[-1].get(name, value) != value]
    taken = dict.fromkeys(name for site in search.sites for name in site.names if name in rows[0])
    if search.takes and not taken:
        rows = [{"expands": starts[begins], **row} for (begins, _), row in zip(spans, rows)]
    # A frontier that never changes is shown too, since that may be the fault.
    waiting = (holder.name for holder in search.frontiers if holder.name in rows[0])
    main = _main_variables(steps, before, rows, times[0])
    named = (name for name in suspects if any(row.get(name) != before.get(name) for row in rows))
    columns = dict.fromkeys([*taken, *main, *waiting, *named, *late])
    found = [
        Turn(*span, starts.get(span[0], ""), {name: row.get(name, "") for name in columns})
        for span, row in zip(spans, rows)
    ]
    return found, final if late else {}


def _loop_turns(search: RecordedSearch) -> list[int]:
    steps = search.steps
    entries = [time for time in range(len(steps)) if search.enters_a_loop(time)]
    ran = Counter(step.place for step in steps)

    def merit(step: RecordedStep) -> tuple[int, int]:
        """The outermost call, and in that the loop whose lines run most."""
        label, line = step.place
        last = max(end for first, end in search.cells[label].structure.loops if first == line)
        return -len(step.stack), sum(ran[Place(label, n)] for n in range(line, last + 1))

    if main := max((steps[time] for time in entries), key=merit, default=None):
        return [time for time in entries if steps[time].place == main.place]

    def has_a_for(step: RecordedStep) -> bool:
        targets = search.cells[step.place.label].structure.targets.get(step.place.line, ())
        return any(in_a_for for _, in_a_for in targets)

    return [time for time, step in enumerate(steps) if step.changed and has_a_for(step)]


def _end_of_body(search: RecordedSearch, begins: int, ends: int) -> int:
    """What an outer loop does between two turns, such as starting a level, is part of neither."""
    steps, (label, line) = search.steps, search.steps[begins].place
    loops = (loop for loop in search.cells[label].structure.loops if loop[0] <= line <= loop[1])
    first, last = max(loops, default=[0, inf])
    own = (t for t in range(begins, ends + 1) if len(steps[t].stack) == len(steps[begins].stack))
    return next((t - 1 for t in own if not first <= steps[t].place.line <= last), ends)


def _row(steps: list[RecordedStep], begins: int, ends: int, room: int) -> dict[str, str]:
    depth = len(steps[begins].stack)
    if steps[begins].event != "call":
        own = (t for t in range(ends, begins, -1) if len(steps[t].stack) == depth)
        begins = next(own, begins)
    frames = steps[begins].stack
    variables = {
        k: v for frame in (*frames[:-1][:3], frames[-1]) for k, v in frame.variables.items()
    }
    return {name: one_line(shown(value, room)) for name, value in flattened(variables)}


def _main_variables(
    steps: list[RecordedStep], before: dict[str, str], rows: list[dict[str, str]], first: int
) -> list[str]:
    """Not those that never change, nor the counters of inner loops."""
    depth = len(steps[first].stack)
    changes = Counter(
        name
        for step in steps[first:]
        for level, name in step.changed
        if level < depth and not isinstance(step.stack[level].variables.get(name), Box)
    )
    names = dict.fromkeys(name for row in rows for name in row)
    moving = [name for name in names if len({row.get(name) for row in [before, *rows]}) > 1]
    return [name for name in moving if changes[name] <= len(rows) + 1] or list(names)
