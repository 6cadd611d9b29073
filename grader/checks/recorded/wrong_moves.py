"""The first wrong move of a search. Each sentence states only what the recording shows.

A move counts as wrong only if it can cause the failure: a right search may queue a node twice,
or take nodes in any order, and still be right.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from grader.checks.cases import Symptom
from grader.checks.recorded import miscounts, shortfalls
from grader.checks.recorded.ground import Ground, WrongMove, holding
from grader.checks.recorded.search import RecordedSearch, Take


def first_wrong_move(
    search: RecordedSearch, symptom: Symptom, answer: Any, guided: bool
) -> WrongMove | None:
    if not search.takes:
        return None
    ground = Ground(search)
    if illegal := next(_illegal(ground), None):
        return illegal  # Levels and routes mean nothing off the graph.
    finders = [_repeats(ground)] if symptom == "slow" and search.repeats else []
    if ground.far_ends:
        by_symptom = {"gave up": [_meetings_missed], "too long": [] if guided else [_half_levels]}
        finders += [find(ground) for find in by_symptom.get(symptom, [])]
    elif not search.stage.has_prices:
        if symptom in ("gave up", "slow"):
            finders.append(shortfalls.goals_passed(ground))
        if symptom in ("gave up", "too long"):
            finders.append(shortfalls.dead_stops(ground))
        if symptom == "too long":
            finders.append(shortfalls.left_waiting(ground) if guided else _out_of_order(ground))
        is_stuck = symptom == "slow" and not (search.recording.whole or search.repeats)
        if (symptom == "too long" or is_stuck) and not guided:
            finders.append(miscounts.overwritten(ground))
        if symptom != "slow" and (not guided or isinstance(answer, dict)):
            finders += [miscounts.kept_numbers(ground, answer), miscounts.counters(ground, answer)]
    return min((move for finder in finders for move in finder), default=None)


def _illegal(ground: Ground) -> Iterator[WrongMove]:
    legal = {*ground.roots, *ground.far_ends}
    for take, until in ground.turns:
        if take.node in legal:
            legal.update(ground.edges(take.node))
        elif _goes_on_from(ground, take, until):
            why = ground.search.stage.why_illegal(take.node)
            if not why and take.node in ground.goals and until < ground.last:
                return  # A second search may begin there.
            why = why or "is not one legal move from anything that it has taken"
            sentence = f"The search takes {take.node}, which {why}."
            yield WrongMove(take.time, "illegal", (take.node,), sentence)
            return


def _goes_on_from(ground: Ground, take: Take, until: int) -> bool:
    """A right search may take an illegal node, if it only drops it."""
    search, steps = ground.search, ground.search.steps
    if until == ground.last:
        if take.node in ground.goals and ground.answered or steps[-1].event == "raised":
            return True
    elif search.recurses:
        return len(steps[until + 1].stack) > len(steps[take.time].stack)
    first, end = ground.turns[0]
    if not search.recurses and (until - take.time) * 2 > end - first.time > 8:
        return True
    added = (added for holder in search.working for added in holder.additions)
    return any(take.time < time <= until and node != take.node for time, node in added)


def _repeats(ground: Ground) -> Iterator[WrongMove]:
    for holder in [] if ground.far_ends else ground.search.frontiers:
        for time, node in holder.additions:
            if holder.arrivals[node][0] < time and node in ground.depth:
                waits = node in holder.at(time - 1)
                state = "is still waiting there" if waits else "has had its turn"
                sentence = f"{node} joins `{holder.name}` a second time, although it {state}."
                yield WrongMove(time, "repeat", (node,), sentence)
                break
    for take in ground.search.repeats:
        if take.node in ground.sides:
            sentence = f"The search takes {take.node} a second time."
            yield WrongMove(take.time, "repeat", (take.node,), sentence)
            return


def _out_of_order(ground: Ground) -> Iterator[WrongMove]:
    # In a tree, any order will do for a search that keeps each node's depth with it.
    is_a_tree = sum(len(list(ground.edges(node))) for node in ground.depth) < len(ground.depth)
    if is_a_tree and (ground.search.recurses or ground.takes[0].numbers):
        return
    reached: dict[str, None] = {}
    for take in ground.takes:
        depth = ground.depth.get(take.node, 0)
        waiting = (node for node in reached if ground.taken.get(node, take.time) >= take.time)
        for node in (node for node in waiting if ground.depth.get(node, depth) < depth):
            holder = holding(node, take.time, ground.search.frontiers)
            if holder or ground.search.recurses:
                where = f"is still waiting in `{holder.name}`" if holder else "has not had its turn"
                first, second = (f"{n}, {ground.away(n)}" for n in (take.node, node))
                sentence = f"The search takes {first}, while {second}, {where}."
                yield WrongMove(take.time, "order", (take.node, node), sentence)
                return
        reached.update(dict.fromkeys(ground.edges(take.node)))


def _half_levels(ground: Ground) -> Iterator[WrongMove]:
    for old, new in pairwise(ground.takes):
        side = ground.sides.get(old.node)
        if any(ground.sides.get(other, side) != side for other in ground.edges(old.node)):
            return  # They have met, and from here on a node may belong to both.
        if side and ground.sides.get(new.node, side) != side:
            depth = ground.search.distances([side])
            for node in (node for node in depth if depth[node] == depth.get(old.node)):
                waits = holding(node, new.time, ground.search.frontiers)
                if waits and ground.taken.get(node, ground.last) > new.time:
                    sentence = (
                        f"The search turns to the other side and takes {new.node}, before {node}, "
                        f"on the same level as {old.node}, has had its turn."
                    )
                    yield WrongMove(new.time, "half level", (new.node, node), sentence)
                    return


def _meetings_missed(ground: Ground) -> Iterator[WrongMove]:
    sides = {end: ground.sides[end] for end in [*ground.roots, *ground.far_ends]}
    for take in (take for take in ground.takes if take.node in sides):
        for other in ground.edges(take.node):
            is_theirs = sides.setdefault(other, sides[take.node]) != sides[take.node]
            if is_theirs and holding(other, take.time, ground.search.working):
                sentence = (
                    f"The search takes {take.node}, whose neighbour {other} belongs to the other "
                    "side. The two sides have met, but no ladder is reported."
                )
                yield WrongMove(take.time, "meeting", (take.node, other), sentence)
                return
