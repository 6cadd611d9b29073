"""The kit's own breadth-first search, for when there is no code of the learner's to show."""

from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from grader.course.words import WordGraph, english
from grader.errors import BadInput
from grader.steps import NamedProblem, Waves, spell
from grader.steps.problem import meet
from grader.text import count
from grader.tutor.replay.emphasis import Emphasis
from grader.tutor.replay.layout import lay_out
from grader.tutor.replay.levels import MAX_EXPLORED, SMALL_GRAPH
from grader.tutor.replay.replay import Moment, Replay, Tally, Turn, Variable

MAX_BARS = 12  # For each side. The last stands for all the deeper levels too.

_State = tuple[str, str, Mapping[str, Collection[str]]]  # The node taken, a remark, the variables.


def reference_replay(
    problem: NamedProblem, title: str, call: str = "", route: Sequence[str] = ()
) -> Replay:
    """A turn takes a whole level of a tree or a large graph, and otherwise one node."""
    problem = replace(problem, from_both_ends=False)
    route = route or problem.route()
    search = problem.waves().spread(route[-1] if route else None)
    layout = lay_out(problem, Emphasis(route), list(search.depth))
    is_small = len(search.depth) <= SMALL_GRAPH
    is_tree = is_small and not problem.goals and _reaches_each_once(problem, search.depth)
    states = _by_node(problem) if is_small and not is_tree else _by_level(search, is_tree)
    drawn = set(layout.nodes)
    moments: list[Moment] = []
    turns = []
    for node, remark, variables in states:
        changes = [
            Variable(0, name, _listed(held), [one for one in held if one in drawn])
            for name, held in variables.items()
        ]
        if moments:
            values = {change.name: change.text or "" for change in changes}
            taken = {"takes": node} if node else {}
            turns.append(Turn(len(moments), len(moments), node, taken | values))
        moments.append(Moment("", 0, "The search", 0, False, changes, remark))
    replay = Replay(title, call, "The reference search", layout, moments, turns)
    replay.opening = len(moments) - 1
    return replay


def _reaches_each_once(problem: NamedProblem, nodes: Collection[str]) -> bool:
    return sum(len(list(problem.moves(node))) for node in nodes) < len(nodes)


def _by_node(problem: NamedProblem) -> Iterator[_State]:
    queue, seen, node = deque(problem.starts), list(problem.starts), None
    yield "", "starts", {"queue": queue, "seen": seen}
    while queue and node not in problem.goals:
        node = queue.popleft()
        found = [other for other in problem.moves(node) if other not in seen]
        queue += found
        seen += found
        yield node, f"takes {node}", {"new": found, "queue": queue, "seen": seen}


def _by_level(search: Waves[str], is_tree: bool) -> Iterator[_State]:
    seen: list[str] = []
    for depth, level in enumerate(search.waves):
        seen += level
        remark = f"reaches level {depth}, of {count(len(level), 'node')}"
        yield "", remark, {"level": level} if is_tree else {"level": level, "seen": seen}


def _listed(nodes: Collection[str], most: int = 12) -> str:
    text = spell(list(islice(nodes, most)))
    return text if len(nodes) <= most else f"{text[:-1]}, … {len(nodes) - most:,} more]"


def race(begin: str, end: str) -> list[Tally]:
    """One-sided against two-sided search, on real English."""
    if len(begin) != len(end) or begin == end:
        raise BadInput("Give two different words of the same length.")
    if unknown := [word for word in (begin, end) if word not in english()]:
        raise BadInput(f"{unknown[0]} is not in the English word list.")
    graph = WordGraph([word for word in english() if len(word) == len(begin)])
    problem = NamedProblem([begin], [end], graph)
    if not problem.route():
        raise BadInput(f"There is no ladder from {begin} to {end}, so neither search finds one.")
    both = replace(problem, from_both_ends=True)
    return [tally(problem, "A search from one end"), tally(both, "A search from both ends")]


def tally(problem: NamedProblem, title: str, expanded: Iterable[str] | None = None) -> Tally:
    """Of the reference search, unless the words that were expanded are given."""
    searches = [problem.waves()]
    if problem.from_both_ends and problem.goal:
        searches.append(Waves(problem.moves, [problem.goal]))
        arrived = meet(searches[1], searches[0]) is not None
    else:
        arrived = problem.goal in searches[0].spread(problem.goal).depth
    if expanded is None:
        waves = (search.waves[:-1] if arrived else search.waves for search in searches)
        expanded = [word for side in waves for wave in side for word in wave]
    for search in searches:
        search.spread_to(MAX_EXPLORED)
    sizes: Counter[tuple[int, int]] = Counter()
    for word in expanded:
        depths = ((s.depth[word], side) for side, s in enumerate(searches) if word in s.depth)
        level, side = min(depths, default=(0, len(searches)))
        sizes[side, min(level, MAX_BARS)] += 1

    def name(side: int, level: int) -> str:
        if side == len(searches):
            return "elsewhere"
        origin = f" from {searches[side].waves[0][0]}" if problem.from_both_ends else ""
        return f"level {level}{'+' if level == MAX_BARS else ''}{origin}"

    return Tally(title, [(name(*key), sizes[key]) for key in sorted(sizes)])
