"""Wrong moves in which a search comes back to a place where it has been."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from grader.engine.recording import Box, shown
from grader.recording.search import RecordedSearch
from grader.recording.true_graph import TrueGraph
from grader.steps import Case, Rules
from grader.tutor.evidence import Evidence, Finding, public_cases, wrong_move
from grader.tutor.moves.missed import why_not_made

_SMALL = 40  # Nodes.

ADVICE = {
    "no-visited": "The search keeps coming back to places where it has been. Remember each one "
    "when you first reach it, and never queue it again.",
    "forgets-visited": "The search ends on a single path, but not on a cycle. Remember every place "
    "that it has reached, not only the last.",
    "tries-every-path": "The search follows one route after another, and routes multiply at every "
    "fork. With a queue, the first visit to a place is by a shortest one.",
    "late-marking": "A place is searched once for each way to it. Mark it as visited when you put "
    "it in the queue, not when you take it out, and in one set for the whole search.",
    "dead-ends": "Whole paths are carried into branches that lead nowhere, and their number "
    "doubles at every fork. Record only each word's parents, and build ladders back from the end.",
}


def repeat(graph: TrueGraph, evidence: Evidence) -> Finding | None:
    search = graph.search
    if not (search.repeats and (move := next(_repeats(graph), None))):
        return None
    *ended, (last, end) = graph.turns
    if end - last.time > 3 * max(until - take.time for take, until in ended) + 20:
        return None  # The search itself is over, so it is something after it that does not end.
    asked = {step.value for step in search.steps if step.event == "asked"}
    for take in (take for take in graph.takes[:-1] if asked and take.node not in asked):
        why, place = why_not_made(search, graph.turn_of(take.node), take.node, take.node)
        if place and len(asked) == 1:
            return wrong_move(
                take.time, (take.node,), f"The search takes {take.node}.{why}", place=place
            )
    for holder in search.frontiers if len(graph.taken) == 1 else ():
        if not holder.departures:
            stays = f"The search takes {move.nodes[0]} a second time, and never any other place."
            advice = (
                f"`{holder.name}` must move on, inside the loop: replace it with the next level, "
                "or take each place out when its turn comes."
            )
            return move._replace(seen=stays, advice=advice)
    if len(search.repeats) == 1 and move.nodes[0] in graph.roots and search.recording.whole:
        return move._replace(advice="The start must count as visited from the first.")
    id = why_it_repeats(evidence, search)
    return move._replace(id=id, advice=ADVICE[id])


def asked_twice(evidence: Evidence) -> Finding | None:
    """It asks for one word's neighbours twice running, where no word may be expanded twice."""
    if not (evidence.failure.right and (search := evidence.search)):
        return None
    asked = ((time, step) for time, step in enumerate(search.steps) if step.event == "asked")
    for (_, first), (time, again) in pairwise(asked):
        if first.value != again.value:
            continue
        if [take.node for take in search.takes].count(again.value) > 1:
            id, seen = why_it_repeats(evidence, search), f"It takes {again.value} a second time."
            return Finding(id, None, seen, ADVICE[id], time, (again.value,))
        seen = f"This asks for the neighbours of {again.value} again, having just done so."
        advice = "Call `neighbours` once for each word, and keep what it gives in a variable."
        return Finding(None, again.place, seen, advice, time, (again.value,))
    return None


def level_comes_back(evidence: Evidence) -> Finding | None:
    """A search that takes a whole level at once keeps getting the same places for the next."""
    search = evidence.search
    if not (search and search.problem.is_search and evidence.failure.is_endless):
        return None
    loops = {step.place for step in search.steps if search.line(step.place).startswith("while")}
    names = {name for place in loops for name in search.names_on(place)}
    times: dict[tuple[str, str], set[int]] = defaultdict(set)
    for time, name, level in search.changed_collections():
        if name in names and level.size:
            times[key := (name, shown(level, 80))].add(level.identity)
            if len(times[key]) == 3 and evidence.right(evidence.rules.examples[1:2]):
                id = why_it_repeats(evidence, search)
                seen = f"`{name}` is given {key[1]} for the third time."
                return Finding(id, None, seen, ADVICE[id], time)
    return None


def why_it_repeats(evidence: Evidence, search: RecordedSearch) -> str:
    """The smallest graphs that have to be searched to the end tell the kinds apart."""
    paths, cycles = _exhaustive(evidence.rules)
    if any(attempt.is_endless for attempt in evidence.attempts(paths)):
        return "no-visited"
    if any(attempt.is_endless for attempt in evidence.attempts(cycles)):
        return "forgets-visited" if paths else "no-visited"
    if search.recurses or any(holder.takes_the_newest for holder in search.frontiers):
        return "tries-every-path"
    queued = (item for h in search.frontiers for one in h.versions for item in one.box.values)
    carries_paths = any(isinstance(item, Box) and item.kind != "set" for item in queued)
    return "dead-ends" if search.problem.every_route and carries_paths else "late-marking"


def _repeats(graph: TrueGraph) -> Iterator[Finding]:
    again = [take for take in graph.search.repeats if take.node in graph.sides]
    for take in again[:1]:
        for holder in [] if graph.far_ends else graph.search.frontiers:
            joined = [time for time, node in holder.additions if node == take.node]
            for time in (t for t in joined if holder.arrivals[take.node][0] < t < take.time):
                waits = take.node in holder.at(time - 1)
                state = "is still waiting there" if waits else "has had its turn"
                seen = f"{take.node} joins `{holder.name}` a second time, although it {state}."
                yield wrong_move(time, (take.node,), seen)
        yield wrong_move(take.time, (take.node,), f"The search takes {take.node} a second time.")


@cache
def _exhaustive(rules: Rules) -> tuple[list[Case], list[Case]]:
    """Small cases with no goal in reach: some that have no cycle, and some that have."""
    found: tuple[list[Case], list[Case]] = [], []
    for case in [*rules.dead_ends, *public_cases(rules)]:
        problem = case.problem()
        search = problem.waves().spread_to(_SMALL + 1)
        if 1 < len(search.depth) <= _SMALL and search.depth.keys().isdisjoint(problem.goals):
            links = {frozenset((a, b)) for a in search.depth for b in problem.moves(a)}
            found[len(links) >= len(search.depth)].append(case)
    return found[0][:3], found[1][:3]
