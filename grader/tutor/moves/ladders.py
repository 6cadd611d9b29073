"""Wrong moves that lose a link of a ladder, in the steps whose answer writes ladders out."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from grader.engine.recording import Box, shown
from grader.recording.true_graph import TrueGraph, holding
from grader.text import arrows
from grader.tutor.evidence import Finding, wrong_move
from grader.tutor.moves.missed import why_not_made

_SHARED = (
    "Several words on one level may all lead to the same word, so it must stay available until "
    "that level is finished, and must keep every one of them as a parent."
)
_FINISH = (
    "Other ladders of the same length may be on their way: finish the level, and keep them all."
)


def link_replaced(graph: TrueGraph) -> Iterator[Finding]:
    """A dict forgets a link of a shortest route, and the answer lacks that link."""
    claimed = {
        frozenset(link) for route in graph.search.problem.claimed for link in pairwise(route)
    }
    for holder in graph.search.working if claimed else ():
        for time, key, was, now in holder.replacements:
            for lost in sorted(_words_within(was) - _words_within(now)):
                link = sorted({key, lost} & graph.needed.keys(), key=graph.needed.__getitem__)
                if link[1:] and link[1] in graph.onwards(link[0]) and {*link} not in claimed:
                    seen = (
                        f"`{holder.name}[{shown(key)}]` is changed from {shown(was, 60)} to "
                        f"{shown(now, 60)}, so the link {arrows(link)} is forgotten."
                    )
                    advice = "A word may lead on to many others, but needs only one way back: "
                    advice += "store each word's parent, and read the ladder from its end."
                    move = wrong_move(time, (*link,), seen, advice, place=graph.steps[time].place)
                    is_a_parent = key == link[1] and graph.search.problem.every_route
                    yield (
                        move._replace(id="mid-level-marking", advice=_SHARED)
                        if is_a_parent
                        else move
                    )


def visits_for_a_route(graph: TrueGraph) -> Iterator[Finding]:
    """The answer lists the places that the search has been to, whether or not they are joined."""
    for route in graph.search.problem.claimed[:1]:
        gaps = [(a, b) for a, b in pairwise(route) if b not in graph.moves(a)]
        marked = (h.at(graph.last) for h in graph.search.seeded if h.versions[0].box.kind == "dict")
        if gaps and list(route) in [[take.node for take in graph.takes], *marked]:
            seen = (
                f"The answer is the words in the order in which it came to them, and {gaps[0][1]} "
            )
            advice = "A ladder holds only the words on the way: follow parents back from the end."
            seen += f"was not reached from {gaps[0][0]}."
            yield wrong_move(graph.last, gaps[0], seen, advice)


def ladder_lost(graph: TrueGraph) -> Iterator[Finding]:
    """Follows a ladder that the answer lacks, to the first link that the search does not keep."""
    search, answer = graph.search, graph.attempt.answer
    lost = next(ladder for ladder in graph.attempt.case.expected if ladder not in answer)
    lost = lost if lost[0] in graph.roots else lost[::-1]
    links = [(time, link) for time, _, box in search.changed_collections() for link in _links(box)]
    kept = {frozenset(link) for _, link in links}
    if not any(time < graph.takes[-1].time for time, _ in links):
        return  # It keeps only distances, and works the ladders out from those.
    opening = f"The ladder {arrows(lost)} is lost"
    for node, other in pairwise(lost) if search.recording.whole else ():
        if node not in graph.taken:
            seen = f"{opening}: the search ends before {node} has had its turn."
            is_ended = holding(node, graph.last, search.working)
            id = "first-ladder-only" if is_ended else None
            yield wrong_move(graph.last, (node, other), seen, _FINISH, id)
            return
        if {node, other} not in kept:
            turn = graph.turn_of(node)
            rivals = [n for n in graph.needed if other in graph.onwards(n) and n != node]
            first = next((n for n in rivals if graph.taken.get(n, turn[0]) < turn[0]), None)
            seen = f"{opening}: in the turn of {node}, the link {node} → {other} is not kept."
            if first:
                seen += f" {other} has been reached from {first} already."
                yield wrong_move(turn[0], (other, node), seen, _SHARED, "mid-level-marking")
            else:
                why, place = why_not_made(search, turn, node, other)
                yield wrong_move(turn[0], (other, node), seen + why, place=place)
            return
    if replaced := next(link_replaced(graph), None):
        yield replaced
    elif search.recording.whole:
        seen = f"{opening} after the search, which had kept every link of it."
        advice = "Follow every parent when you put the ladders together, and return them all."
        id = "first-ladder-only" if len(answer) == 1 else None
        yield wrong_move(graph.last, tuple(lost), seen, advice, id)


def _words(value: Any) -> set[str]:
    values = value.values if isinstance(value, Box) else [value]
    return {word for word in values if type(word) is str}


def _words_within(value: Any) -> set[str]:
    inner = (item for item in getattr(value, "values", ()) if isinstance(item, Box))
    return _words(value).union(*map(_words_within, inner))


def _links(value: Any) -> Iterator[tuple[str, str]]:
    """The pairs of words that a value joins: as key and entry, or side by side in a path."""
    if not isinstance(value, Box):
        return
    for key, entry in value.items or () if value.kind == "dict" else ():
        yield from ((key, word) for word in _words(entry))
    for item in (item for item in value.values if isinstance(item, Box)):
        if item.kind in ("list", "tuple"):
            yield from pairwise(word for word in item.values if type(word) is str)
        yield from _links(item)
