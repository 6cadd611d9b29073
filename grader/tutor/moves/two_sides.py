"""Wrong moves of a search from both ends."""

import re
from collections.abc import Iterator
from itertools import pairwise

from grader.engine.recording import shown
from grader.recording.true_graph import TrueGraph, holding
from grader.tutor.evidence import Finding, wrong_move
from grader.tutor.moves.counts import PER_WORD, counter_values, setting


def half_level(graph: TrueGraph) -> Iterator[Finding]:
    for old, new in [] if graph.is_guided else pairwise(graph.takes):
        side = graph.sides.get(old.node)
        if any(graph.sides.get(other, side) != side for other in graph.moves(old.node)):
            return  # They have met, and from here on a node may belong to both.
        if side and graph.sides.get(new.node, side) != side:
            depth = graph.search.distances([side])
            for node in (node for node in depth if depth[node] == depth.get(old.node)):
                waits = holding(node, new.time, graph.search.seeded)
                if (
                    waits
                    and graph.sides.get(node) == side
                    and graph.taken.get(node, graph.last) > new.time
                ):
                    seen = (
                        f"The search turns to the other side and takes {new.node}, before {node}, "
                        f"on the same level as {old.node}, has had its turn."
                    )
                    advice = (
                        "A longer route can then touch first. Move one side by one whole level, "
                        "test for a meeting, and only then move the other."
                    )
                    yield wrong_move(new.time, (new.node, node), seen, advice, "half-level")
                    return


def uneven_count(graph: TrueGraph) -> Iterator[Finding]:
    """The count rises within a level, or by the number of words on one."""
    for name, values in counter_values(graph):
        rises = {b[2] - a[2] for a, b in pairwise(values)} - {0}
        for (old, _, was), (new, time, now) in pairwise(values):
            side = graph.sides.get(old.node)
            depth = graph.search.distances([side] if side else [])
            is_level = side == graph.sides.get(new.node) and old.node != new.node
            is_level = is_level and depth.get(old.node, -1) == depth.get(new.node)
            if now > was and (is_level or min(rises) == 1 and now - was > 1):
                how = "which are on one level" if is_level else "and elsewhere only by 1"
                seen = (
                    f"`{name}` goes from {was} to {now} between {old.node} and {new.node}, {how}."
                )
                nodes, place = (new.node, old.node), setting(graph, name, time)
                yield wrong_move(time, nodes, seen, PER_WORD, "counts-per-word", place)


def meeting_missed(graph: TrueGraph) -> Iterator[Finding]:
    for time, node, other in _meetings(graph):
        seen = f"The search takes {node}, whose neighbour {other} belongs to the other side. "
        if graph.search.recording.whole and not graph.answered:
            advice = (
                "Ask whether the other side has reached a word before you throw it away as "
                "visited, and ask that after each side's turn."
            )
            seen += "The two sides have met, but no ladder is reported."
            yield wrong_move(time, (node, other), seen, advice, "missed-meeting")
        elif not graph.attempt.right and any(
            t.time > time and graph.sides.get(t.node) == graph.sides[other] for t in graph.takes
        ):
            seen += "The two sides have met, but the other side takes another turn."
            yield wrong_move(
                time, (node, other), seen, "Test for a meeting after each side's turn."
            )
        return


def false_meeting(graph: TrueGraph) -> Iterator[Finding]:
    """It reports a ladder, although the two sides have not touched."""
    if not graph.answered or next(_meetings(graph, is_held=False), None):
        return
    node, test = graph.takes[-1].node, graph.search.last_test()
    seen = f"The function returns {shown(graph.steps[-1].value)} after the turn of {node}, "
    seen += "although the two sides have not touched."
    values = (str(graph.steps[-1].variables.get(name)) for name in graph.search.names_on(test))
    own = [v for v in values if v in graph.moves(node) and graph.sides[v] == graph.sides.get(node)]
    seen += f" Its neighbour {own[0]} was reached from the same side." if own else ""
    advice = "A meeting is a word that the other side has reached."
    if test and re.fullmatch(r"if \w+ and \w+:", graph.search.line(test)):
        advice += " `a and b` asks only whether each has something. `a & b` gives what they share."
    yield wrong_move(graph.last, (*own[:1], node), seen, advice, place=test if own else None)


def side_stuck(graph: TrueGraph) -> Iterator[Finding]:
    """It gives up before the sides touch, with a place on the shortest route still untried."""
    if next(_meetings(graph, is_held=False), None) or not graph.search.recording.whole:
        return
    for node in (node for node in graph.needed if node in graph.sides and node not in graph.taken):
        if node not in graph.far_ends:
            held = holding(node, graph.last, graph.search.frontiers)
            state = f"is still waiting in `{held.name}`" if held else "never gets its turn"
            seen = f"The search gives up, but {node}, which is one move from a place that it has "
            advice = "Each side must go on from all that it finds, until one of them runs out."
            yield wrong_move(graph.last, (node,), f"{seen}taken, {state}.", advice)


def _meetings(graph: TrueGraph, is_held: bool = True) -> Iterator[tuple[int, str, str]]:
    """Each time that a node is taken whose neighbour the other side has reached."""
    sides = {end: graph.sides[end] for end in [*graph.roots, *graph.far_ends]}
    for take in (take for take in graph.takes if take.node in sides):
        for other in graph.moves(take.node):
            is_theirs = sides.setdefault(other, sides[take.node]) != sides[take.node]
            if is_theirs and (not is_held or holding(other, take.time, graph.search.working)):
                yield take.time, take.node, other
