"""A picture for the terminal: a line a level."""

from click import style

from grader.pictures.replay import Move, Panel, Picture
from grader.reports.console import width, wrap
from grader.text import arrows, one_line

MAX_LEVELS = 40
_LEGEND = "Numbers give the order of expansion. ! is out of level order, and * is a repeat."


def as_text(picture: Picture) -> str:
    blocks = [style(wrap(one_line(picture.title)), bold=True), wrap(picture.call)]
    blocks += [_panel(panel, small=picture.layout is not None) for panel in picture.panels]
    blocks += [wrap(_LEGEND)] * bool(picture.layout and any(p.looks_wrong for p in picture.panels))
    return "\n\n".join(filter(None, blocks))


def _panel(panel: Panel, small: bool) -> str:
    groups = list(panel.by_level().items())
    most = max((len(moves) for _, moves in groups), default=1)
    lines = []
    for (side, level), moves in groups[:MAX_LEVELS]:
        label = f"level {level}" + f" from {panel.starts[side]}" * (len(panel.starts) > 1)
        if small:
            row = " ".join(_word(word, panel) for word in dict.fromkeys(m.word for m in moves))
        else:
            row = f"{'█' * -(-len(moves) * (width() // 3) // most)} {len(moves):,}"
        lines.append(f"  {label}: {row}")
    lines += [f"  … and {len(groups) - MAX_LEVELS:,} more levels"] * (len(groups) > MAX_LEVELS)
    lines += [f"  shortest: {arrows(route)}" for route in panel.routes[:3]]
    heading = style(
        wrap(f"{panel.title}: {panel.verdict}"), fg="yellow" if panel.looks_wrong else None
    )
    return "\n".join([heading, *(wrap(one_line(x)) for x in [*lines, panel.caption] if x)])


def _word(word: str, panel: Panel) -> str:
    turns = [f"{i}{_mark(move)}" for i, move in enumerate(panel.moves, 1) if move.word == word]
    return f"{word}({','.join(turns[:4] + ['…'] * (len(turns) > 4))})"


def _mark(move: Move) -> str:
    return "*" if move.repeat else "!" * move.early
