"""Shows a replay: as a page of HTML, or in a terminal as a picture or a table of the turns."""

import json
from collections.abc import Sequence

from click import style

from grader.display.console import table_text, width, wrap
from grader.display.html import render
from grader.text import arrows, one_line, printable
from grader.tutor.replay.geometry import placed
from grader.tutor.replay.layout import Layout
from grader.tutor.replay.replay import Replay, Tally

MAX_TABLE_LINES = 24


def page(replay: Replay, template: str = "replay_page.html") -> str:
    script = {"moments": replay.moments, "turns": replay.turns, "opening": replay.opening}
    return render(
        template,
        replay=replay,
        script=json.dumps(script, separators=(",", ":")),
        drawing=placed(replay.layout),
    )


def as_picture(replay: Replay) -> str:
    if not replay.layout.nodes:  # The step has no graph.
        return as_table(replay)
    order: dict[str, list[str]] = {}
    for number, turn in enumerate(replay.turns, start=1):
        order.setdefault(turn.node, []).append(str(number))
    layout, emphasis = replay.layout, replay.layout.emphasis
    drawn = _grid(layout, order) if layout.cells else _levels(layout, order)
    route = f"A {'cheapest' if layout.has_prices else 'shortest'} route"
    route = "The ladder that is lost" if emphasis.is_lost else route
    legend = [
        "The numbers say in which turn a node was taken." if any(order) else "",
        "✗ marks the nodes of the wrong move." if emphasis.blamed else "",
        f"{route}: {layout.route or arrows(emphasis.route)}" if emphasis.route else "",
        layout.legend,
        f"The two sides meet at {emphasis.meeting}." if emphasis.meeting else "",
        layout.left_out if layout.cells else "",
    ]
    told = "\n".join(map(one_line, filter(None, legend)))
    return _framed(replay, "\n".join(drawn), wrap(told), as_bars(replay.tallies))


def as_table(replay: Replay) -> str:
    if not replay.turns:
        return _framed(replay)
    for most in (12, 8, 6, 4, 3):  # Long values take several lines, and leave room for fewer turns.
        headings, *rows = replay.table(most)
        if (table := table_text(headings, rows)).count("\n") < MAX_TABLE_LINES:
            break
    note = "Each row shows the variables as that turn leaves them."
    part = f" These are {most} of {len(replay.turns):,} turns." if len(replay.turns) > most else ""
    return _framed(replay, table, wrap(note + part))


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
    line = f"The line at fault:\n  {replay.line_at_fault}" if replay.at_fault else ""
    finding = [line, replay.cause, f"✗ {replay.sentence}" if replay.sentence else ""]
    if replay.sentence and not line:
        ran = replay.moments[replay.opening].line
        finding.append(f"It shows when line {ran} has just run. The cause may be on another line.")
    check = f"What the check says:\n{replay.diagnosis}" if replay.aside else ""
    before = [replay.aside], [replay.call]
    after = [replay.verdict, replay.cut_short], finding, [replay.advice or check]
    parts = [heading, *map(_paragraph, before), *middle, *map(_paragraph, after)]
    return "\n\n".join(filter(None, parts))


def _paragraph(lines: Sequence[str]) -> str:
    return wrap(printable("\n".join(filter(None, lines))))


def _levels(layout: Layout, order: dict[str, list[str]]) -> list[str]:
    def written(node: str) -> str:
        numbers = order.get(node, [])
        turns = f"({','.join(numbers[:3])}{',…' if numbers[3:] else ''})" if numbers else ""
        return f"{'✗' if node in layout.emphasis.blamed else ''}{node}{turns}"

    lines = []
    for row in layout.rows:
        label = [row.label + (":" if row.nodes or row.more else "")] if row.label else []
        more = [f"+{row.more:,} more"] if row.more else []
        lines.append(wrap(one_line("  " + " ".join([*label, *map(written, row.nodes), *more]))))
    return lines


def _grid(layout: Layout, order: dict[str, list[str]]) -> list[str]:
    def written(node: str) -> str:
        is_wall = layout.closed.get(node) == "wall"
        turn = order.get(node, ["" if is_wall else "·"])[0]
        mark = "✗" if node in layout.emphasis.blamed else ""
        return (mark + turn).center(3, "█" if is_wall else " ")

    cells = {place: written(node) for node, place in layout.cells.items()}
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*cells))
    side = max(map(len, cells.values()))
    return ["  " + "".join(cells.get((x, y), "").center(side) for x in columns) for y in rows]
