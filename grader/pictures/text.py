"""A replay for the terminal: as a picture, or as a table of the turns."""

from collections.abc import Sequence

from click import style

from grader.pictures.replay import Replay, Tally, Turn
from grader.reports.console import table_text, width, wrap
from grader.text import arrows, one_line, printable

MAX_ROWS = 30


def as_picture(replay: Replay) -> str:
    order: dict[str, list[str]] = {}
    for number, turn in enumerate(replay.turns, start=1):
        order.setdefault(turn.node, []).append(str(number))
    drawn = _levels(replay, order) if replay.layout.levels else _grid(replay, order)
    legend = "The numbers say in which turn a node was taken." if any(order) else ""
    route = f"A shortest route: {arrows(replay.route)}" if replay.route else ""
    bars = as_bars(replay.tallies)
    return _framed(replay, "\n".join(drawn), wrap(one_line(f"{legend} {route}".strip())), bars)


def as_table(replay: Replay) -> str:
    wrong = next((t for t in replay.turns if replay.sentence and t.ends >= replay.opening), None)
    last = max(MAX_ROWS, replay.turns.index(wrong) + 1 if wrong else 0)
    if wrong and replay.cut_short:
        last = replay.turns.index(wrong) + 4
    turns = list(enumerate(replay.turns, start=1))[:last][-MAX_ROWS:]
    if not turns:
        return _framed(replay)

    def row(number: int, turn: Turn) -> list[str]:
        return [f"{number} ✗" if turn is wrong else str(number), *turn.values.values()]

    table = table_text(["turn", *turns[0][1].values], [row(*turn) for turn in turns])
    part = f" These are turns {turns[0][0]} to {turns[-1][0]} of {len(replay.turns)}."
    note = "Each row shows the variables as that turn leaves them."
    return _framed(replay, table, wrap(note + (part if len(turns) < len(replay.turns) else "")))


def as_bars(tallies: Sequence[Tally]) -> str:
    """On one scale, so that they can be compared."""
    most = max((size for tally in tallies for _, size in tally.rows), default=1)
    room, lines = width() // 3, []
    for tally in tallies:
        lines += ["", f"{tally.title} expands {tally.total:,} words:"]
        lines += [f"  {name}: {'█' * -(-n * room // most)} {n:,}" for name, n in tally.rows]
    return "\n".join(map(one_line, lines[1:]))


def _framed(replay: Replay, *middle: str) -> str:
    heading = style(wrap(one_line(f"{replay.title} · {replay.whose}")), bold=True)
    finding = ""
    if replay.sentence:
        moment = replay.moments[replay.opening]
        code = replay.sources[moment.file].split("\n")[moment.line - 1].strip()
        finding = f"✗ {moment.file}, line {moment.line}:  {code}\n  {replay.sentence}"
    told = replay.verdict, replay.cut_short
    after = [wrap(printable("\n".join(filter(None, told)))), wrap(printable(finding))]
    return "\n\n".join(filter(None, [heading, wrap(printable(replay.call)), *middle, *after]))


def _levels(replay: Replay, order: dict[str, list[str]]) -> list[str]:
    lines = []
    for number, level in enumerate(replay.layout.levels):
        label = f"level {number}" if number < replay.layout.reached else "out of reach"
        nodes = (f"{node}({_turns(order[node])})" if node in order else node for node in level)
        lines.append(wrap(one_line(f"  {label}: {' '.join(nodes)}")))
    return lines


def _turns(numbers: list[str]) -> str:
    return ",".join(numbers[:3]) + (",…" if numbers[3:] else "")


def _grid(replay: Replay, order: dict[str, list[str]]) -> list[str]:
    cells: dict[tuple[float, float], str] = dict.fromkeys(replay.layout.walls, "███")
    cells |= {place: order.get(node, ["·"])[0] for node, place in replay.layout.places.items()}
    columns, rows = (range(int(max(axis)) + 1) for axis in zip(*cells))
    return ["  " + "".join(cells.get((x, y), "").center(3) for x in columns) for y in rows]
