"""The kit's own breadth-first search, for when there is no code of the learner's to show."""

from collections import Counter, deque
from collections.abc import Iterable

from grader.checks.oracle import Search, meet
from grader.checks.spelling import spell
from grader.checks.stage import Stage
from grader.errors import BadInput
from grader.pictures.layout import MAX_NODES, lay_out
from grader.pictures.replay import Moment, Replay, Tally, Turn, Variable
from grader.words import WordGraph, english


def reference_replay(stage: Stage, title: str, call: str = "") -> Replay:
    queue, seen = deque(stage.all_starts), dict.fromkeys(stage.all_starts)
    moments = [_moment({"queue": queue, "seen": seen}, "starts")]
    turns: list[Turn] = []
    while queue and len(seen) < MAX_NODES and (not turns or turns[-1].node not in stage.all_goals):
        node = queue.popleft()
        found = [other for other in stage.edges(node) if other not in seen]
        queue.extend(found)
        seen.update(dict.fromkeys(found))
        moments.append(_moment({"new": found, "queue": queue, "seen": seen}, f"takes {node}"))
        values = {change.name: change.text or "" for change in moments[-1].changes}
        turns.append(Turn(len(moments) - 1, len(moments) - 1, node, {"takes": node, **values}))
    route = shortest(stage)
    layout = lay_out(stage, [*route, *seen])
    replay = Replay(title, call, "The reference search", layout, moments, turns)
    replay.opening, replay.route = len(moments) - 1, route
    if queue and turns[-1:] and turns[-1].node not in stage.all_goals:
        replay.cut_short = f"Only its first {len(turns)} turns are drawn."
        replay.tallies = [tally(stage, "Breadth-first search")]
    return replay


def _moment(variables: dict[str, Iterable[str]], remark: str) -> Moment:
    changes = [Variable(0, name, spell(list(held)), list(held)) for name, held in variables.items()]
    return Moment("", 0, "The search", 0, False, changes, remark)


def shortest(stage: Stage) -> list[str]:
    search = Search(stage.edges, stage.all_starts)
    parents: dict[str, str] = {}
    while stage.goal and search.depth.keys().isdisjoint(stage.all_goals) and search.advance():
        for node in search.waves[-2]:
            further = (n for n in stage.edges(node) if search.depth[n] > search.depth[node])
            parents |= {other: node for other in further if other not in parents}
    route = [goal for goal in stage.all_goals if goal in search.depth][:1]
    while route and route[-1] in parents:
        route.append(parents[route[-1]])
    return route[::-1]


def race(begin: str, end: str) -> list[Tally]:
    """One-sided against two-sided search, on real English."""
    if len(begin) != len(end) or begin == end:
        raise BadInput("Give two different words of the same length.")
    if unknown := [word for word in (begin, end) if word not in english()]:
        raise BadInput(f"{unknown[0]} is not in the English word list.")
    stage = Stage(WordGraph([word for word in english() if len(word) == len(begin)]), begin, end)
    if not shortest(stage):
        raise BadInput(f"There is no ladder from {begin} to {end}, so neither search finds one.")
    both = stage._replace(two_sided=True)
    return [tally(stage, "A search from one end"), tally(both, "A search from both ends")]


def tally(stage: Stage, title: str, expanded: Iterable[str] | None = None) -> Tally:
    """Of the reference search, unless the words that were expanded are given."""
    searches = [Search(stage.edges, [stage.start])]
    if stage.two_sided and stage.goal:
        searches.append(Search(stage.edges, [stage.goal]))
        arrived = meet(searches[1], searches[0]) is not None
    else:
        arrived = stage.goal in searches[0].spread(stage.goal).depth
    if expanded is None:
        waves = (search.waves[:-1] if arrived else search.waves for search in searches)
        expanded = [word for side in waves for wave in side for word in wave]
    else:
        searches = [search.spread() for search in searches]
    sizes: Counter[tuple[int, int]] = Counter()
    for word in expanded:
        depths = ((s.depth[word], side) for side, s in enumerate(searches) if word in s.depth)
        level, side = min(depths, default=(0, 0))
        sizes[side, level] += 1
    ends = [f" from {search.waves[0][0]}" if stage.two_sided else "" for search in searches]
    return Tally(title, [(f"level {key[1]}{ends[key[0]]}", sizes[key]) for key in sorted(sizes)])
