"""Wrong moves to a place where the task allows no search to go."""

from collections.abc import Iterator

from grader.recording.search import Take
from grader.recording.true_graph import TrueGraph
from grader.tutor.evidence import Finding, wrong_move

_NEGATIVE = "A negative index is no error in Python: it counts from the end. Test for it."


def illegal_move(graph: TrueGraph) -> Iterator[Finding]:
    why_illegal = graph.search.problem.why_illegal
    legal = {end for end in [*graph.roots, *graph.far_ends] if not why_illegal(end)}
    for take, until in graph.turns:
        if take.node in legal:
            legal.update(graph.moves(take.node))
        elif _goes_on_from(graph, take, until):
            if why := why_illegal(take.node):
                advice = "Test each place before the search uses it, the first and the last too."
                seen = f"The search takes {take.node}, which {why}."
                move = wrong_move(take.time, (take.node,), seen, advice)
                is_negative = graph.search.problem.places and "-" in take.node
                yield move._replace(id="wraps-round", advice=_NEGATIVE) if is_negative else move
            elif take.node not in graph.goals or until == graph.last:  # Or a second search begins.
                yield from _stray(graph, take)
            return


def leap(graph: TrueGraph) -> Iterator[Finding]:
    """It searches on from a place that it first found further away than one move."""
    for take, until in graph.turns:
        if take.node in graph.goals and until != graph.last:
            return  # A second search may begin there.
        own = (holder for holder in graph.search.seeded if take.node in holder.arrivals)
        found = min((holder.arrivals[take.node][0] for holder in own), default=0)
        reached = {n for t in graph.takes if t.time < found for n in [t.node, *graph.moves(t.node)]}
        if reached and take.node not in reached and _goes_on_from(graph, take, until):
            yield from _stray(graph, take)


def _stray(graph: TrueGraph, take: Take) -> Iterator[Finding]:
    """A place that may be used, but not by a move from where the search found it."""
    held = (h.arrivals[take.node][0] for h in graph.search.frontiers if take.node in h.arrivals)
    time = min(held, default=take.time)
    advice = "Compare the moves that your code makes with those that the task allows."
    if graph.far_ends or graph.search.problem.from_both_ends:  # It may have come from either side.
        seen = f"The search takes {take.node}, which no move leads to from the places before it."
        yield wrong_move(time, (take.node,), seen, "Look at how it got there.")
        return
    for before in [t.node for t in graph.takes if t.time < time][-1:]:
        moves = list(graph.moves(before))
        allowed = f"lead only to {', '.join(moves)}" if moves else "lead nowhere"
        if len(moves) > 8:
            allowed = "do not lead there"
        seen = f"The search goes from {before} to {take.node}, but the task's moves from {before} "
        yield wrong_move(time, (take.node, before), f"{seen}{allowed}.", advice)


def _goes_on_from(graph: TrueGraph, take: Take, until: int) -> bool:
    """A right search may take an illegal node, if it only drops it."""
    search, steps = graph.search, graph.steps
    if until == graph.last:
        if take.node in graph.goals and graph.answered or steps[-1].event == "raised":
            return True
    elif search.recurses:
        return len(steps[until + 1].stack) > len(steps[take.time].stack)
    first, end = graph.turns[0]
    if take is not first and not search.recurses and (until - take.time) * 2 > end - first.time > 8:
        return True
    added = (added for holder in search.frontiers or search.working for added in holder.additions)
    return any(take.time < time <= until and node != take.node for time, node in added)
