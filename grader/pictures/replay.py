"""Works out, from the order in which words were expanded, what a search knew at each move."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from grader.checks.oracle import Search, meet
from grader.checks.stage import Stage
from grader.pictures.layout import Layout, lay_out
from grader.text import count


class Move(NamedTuple):
    word: str
    side: int  # 0 grows from the start, and 1 from the goal.
    level: int
    found: tuple[str, ...]  # The neighbours that this side had not seen.
    repeat: bool  # The word had been expanded before.
    early: bool  # A word on a lower level was still waiting.


class Panel(NamedTuple):
    title: str
    caption: str
    starts: tuple[str, ...]
    moves: list[Move]
    routes: list[list[str]]
    claimed: list[list[str]]

    @property
    def verdict(self) -> str:
        repeats = sum(move.repeat for move in self.moves)
        early = sum(move.early for move in self.moves)
        parts = [count(len(self.moves), "expansion")]
        parts += [count(repeats, "repeat")] * bool(repeats)
        parts += [f"{early:,} out of level order"] * bool(early)
        return ", ".join(parts)

    @property
    def looks_wrong(self) -> bool:
        return any(move.repeat or move.early for move in self.moves)

    def by_level(self) -> dict[tuple[int, int], list[Move]]:
        """The moves of each side and level."""
        groups: dict[tuple[int, int], list[Move]] = {}
        for move in self.moves:
            groups.setdefault((move.side, move.level), []).append(move)
        return dict(sorted(groups.items()))

    def queues(self) -> Iterable[tuple[list[str], list[str]]]:
        """The words waiting and the words visited: at first, and then after each move."""
        waiting, visited = dict.fromkeys(self.starts), dict.fromkeys(self.starts)
        yield list(waiting), list(visited)
        for move in self.moves:
            waiting.pop(move.word, None)
            waiting |= dict.fromkeys(word for word in move.found if word not in visited)
            visited |= dict.fromkeys(move.found)
            yield list(waiting), list(visited)


class Picture(NamedTuple):
    title: str
    call: str
    layout: Layout | None  # None for a search too large to draw, which is summarised by level.
    panels: list[Panel]

    @classmethod
    def of(cls, title: str, call: str, stage: Stage, panels: list[Panel]) -> "Picture":
        moves = (move for panel in panels for move in panel.moves)
        words = {word for move in moves for word in (move.word, *move.found)}
        words.update(word for panel in panels for route in panel.claimed for word in route)
        return cls(title, call, lay_out(stage, words), panels)


def panel_of(stage: Stage, expanded: Sequence[str], title: str, caption: str) -> Panel:
    starts = (stage.start, stage.goal) if stage.two_sided and stage.goal else (stage.start,)
    claimed = [list(route) for route in stage.claimed]
    return Panel(title, caption, starts, _moves(stage, starts, expanded), _routes(stage), claimed)


def reference_panel(stage: Stage, title: str, caption: str = "") -> Panel:
    searches = [Search(stage.edges, [stage.start])]
    if stage.two_sided and stage.goal:
        searches.append(Search(stage.edges, [stage.goal]))
        arrived = meet(searches[1], searches[0]) is not None
    else:
        arrived = stage.goal in searches[0].spread(stage.goal).depth
    waves = (search.waves[:-1] if arrived else search.waves for search in searches)
    expanded = [
        word for turn in zip_longest(*waves, fillvalue=()) for wave in turn for word in wave
    ]
    return panel_of(stage, expanded, title, caption)


def _routes(stage: Stage) -> list[list[str]]:
    if stage.goal is None:
        return []
    search = Search(stage.edges, [stage.start])
    if stage.every_route and search.count_routes(stage.goal) <= 50:
        return search.routes(stage.goal)
    return list(filter(None, [search.route(stage.goal)]))


def _moves(stage: Stage, starts: Sequence[str], expanded: Sequence[str]) -> list[Move]:
    origin = {word: (side, 0) for side, word in enumerate(starts)}
    seen = [{word} for word in starts]
    waiting = Counter(origin.values())
    done: set[str] = set()
    moves = []
    for word in expanded:
        side, level = origin.get(word, (0, 0))
        found = tuple(other for other in stage.edges(word) if other not in seen[side])
        seen[side].update(found)
        early = word not in done and any(s == side and at < level for s, at in waiting)
        moves.append(Move(word, side, level, found, word in done, early))
        if word not in done:
            waiting -= Counter([(side, level)])
        done.add(word)
        for other in (other for other in found if other not in origin):
            origin[other] = side, level + 1
            waiting[side, level + 1] += 1
    return moves
