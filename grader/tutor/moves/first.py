"""Finds the first move of a search that can have caused its failure.

A right search may queue a node twice, or take nodes in any order, and still be right. So each kind
of move is looked for only where the answer is wrong in a way that such a move would explain.
"""

from collections.abc import Callable, Iterator

from grader.recording.search import MIRRORED
from grader.recording.true_graph import TrueGraph
from grader.steps import Symptom
from grader.tutor.evidence import Evidence, Finding
from grader.tutor.moves import counts, illegal, ladders, missed, order, repeats, two_sides

Finder = Callable[[TrueGraph], Iterator[Finding]]

_FROM_ONE_END: dict[Symptom, list[Finder]] = {
    "slow": [missed.goal_passed, counts.overwritten],
    "gave up": [
        missed.start_left_out,
        missed.goal_passed,
        missed.one_route,
        missed.dead_stop,
        ladders.link_replaced,
    ],
    "too long": [
        order.ignores_prices,
        order.level_split,
        missed.start_left_out,
        missed.goal_passed,
        missed.one_route,
        missed.dead_stop,
        order.out_of_order,
        order.long_way_round,
        order.misguided,
        counts.overwritten,
        counts.wrong_number,
        counts.off_by_one,
        ladders.visits_for_a_route,
    ],
    "incomplete": [ladders.ladder_lost],
    "other": [
        illegal.leap,
        counts.off_by_one,
        counts.wrong_number,
        missed.hasty_answer,
        ladders.link_replaced,
    ],
}
_FROM_BOTH_ENDS: dict[Symptom, list[Finder]] = {
    "gave up": [two_sides.meeting_missed, two_sides.side_stuck],
    "too long": [two_sides.half_level, two_sides.uneven_count, two_sides.meeting_missed],
    "other": [two_sides.false_meeting, two_sides.uneven_count],
}


def first_wrong_move(evidence: Evidence) -> Finding | None:
    attempt = evidence.failure
    if not (evidence.search and evidence.search.takes):
        return None
    graph = TrueGraph(evidence.search, attempt)
    symptom: Symptom = evidence.rules.symptom(attempt) if attempt.returned else "other"
    symptom = "slow" if attempt.is_endless or attempt.right else symptom
    found = wrong_moves(graph, symptom)
    if symptom == "slow" and (repeat := repeats.repeat(graph, evidence)):
        found = [repeat]
    # A number that is too high follows from taking a place too soon, even if it is written first.
    found = [move for move in found if move.id in ("depth-first", "ignores-prices")] or found
    move = min(found, key=lambda move: move.time or 0, default=None)
    naming = f"\n{MIRRORED}" if graph.search.reading.is_mirrored else ""
    return move and move._replace(seen=f"The first wrong move: {move.seen}{naming}")


def wrong_moves(graph: TrueGraph, symptom: Symptom) -> list[Finding]:
    if graph.search.is_hidden:
        return []
    if move := next(illegal.illegal_move(graph), None):
        return [move]  # Levels and routes mean nothing off the graph.
    if symptom == "too long" and not set(graph.roots).isdisjoint(graph.goals):
        return []  # No move was needed, so none can be to blame.
    finders = (_FROM_BOTH_ENDS if graph.far_ends else _FROM_ONE_END).get(symptom, [])
    return [move for finder in finders if (move := next(finder(graph), None))]
