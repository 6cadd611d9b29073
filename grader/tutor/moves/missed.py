"""Wrong moves in which a search fails to follow a shortest route, or to see where it ends."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from grader.engine.call import Place
from grader.engine.recording import shown
from grader.recording.search import RecordedSearch
from grader.recording.true_graph import TrueGraph, holding
from grader.tutor.evidence import Finding, wrong_move

_AN_ALPHABET = 8  # A line that makes this many words in one turn is the one that tries letters.


def goal_passed(graph: TrueGraph) -> Iterator[Finding]:
    attempt = graph.attempt
    has_returned = attempt.returned and graph.search.recording.whole
    gave_up = attempt.returned and attempt.case.rules.symptom(attempt) == "gave up"
    # A right search may go on past the goal, and must where every route is wanted.
    should_stop = (gave_up or attempt.is_endless) and not graph.search.problem.every_route
    for take in (t for t in graph.takes if t.node in graph.goals and t.node in graph.needed):
        goes_on = max(graph.taken.values()) > take.time
        is_one_of_many = len(graph.goals) > 1 and goes_on and not graph.search.problem.has_prices
        if graph.answered and is_one_of_many:
            seen = f"The search takes {take.node}, the nearest of its goals, and goes on."
            yield wrong_move(take.time, (take.node,), seen, "The nearest one gives the answer.")
        elif not graph.answered and (has_returned or goes_on and should_stop):
            seen = f"The search takes the goal, {take.node}, but gives no answer for it."
            if has_returned and take == graph.takes[-1]:
                value = shown(graph.steps[-1].value, 60)
                seen = f"The search takes the goal, {take.node}, and then returns {value}."
            advice = "Look at your test for the goal, and at what is returned after it."
            yield wrong_move(take.time, (take.node,), seen, advice)
        return


def start_left_out(graph: TrueGraph) -> Iterator[Finding]:
    """Of several starts, the one that is nearest to the goal is never used."""
    held = {node for holder in graph.search.seeded for node in holder.arrivals}
    for root in (root for root in graph.roots if root in graph.needed and graph.roots[1:]):
        if root not in held and graph.search.recording.whole:
            seen = f"The search sets out from {graph.takes[0].node}, and never from {root}."
            yield wrong_move(0, (root,), seen, "Every start must count.")


def hasty_answer(graph: TrueGraph) -> Iterator[Finding]:
    """It answers with a route, although it has not come near the goal."""
    search, last = graph.search, graph.takes[-1]
    near = {*graph.taken, *(other for node in graph.taken for other in graph.moves(node))}
    held = {node for holder in search.seeded for node in holder.arrivals}
    if graph.goals and graph.answered and (near | held).isdisjoint(graph.goals):
        seen = (
            f"The function returns {shown(graph.steps[-1].value, 60)} after the turn of "
            f"{last.node}, although the search has not reached {' or '.join(graph.goals[:3])}."
        )
        # Once there is nowhere left to go, the test may be the one for just that.
        test = search.last_test() if near - graph.taken.keys() else None
        advice = "This test should be true only at the goal."
        if not test:
            advice = "A search that runs out has found no route: the task says what to return."
        yield wrong_move(graph.last, (last.node,), seen, advice, place=test)


def one_route(graph: TrueGraph) -> Iterator[Finding]:
    """It has no queue, and walks on from each place to just one of its neighbours."""
    search, walk = graph.search, list(pairwise(graph.takes))
    is_a_walk = all(new.node in graph.moves(old.node) for old, new in walk)
    for old, new in walk if is_a_walk and not (search.frontiers or search.recurses) else ():
        better = graph.onwards(old.node) if old.node in graph.needed else []
        if better and new.node not in better:
            seen = (
                f"The search goes from {old.node} to {new.node}, and keeps no way back to "
                f"{better[0]}, which is on a shortest route."
            )
            advice = (
                "It follows one route. Keep every neighbour in a queue, and give each its turn."
            )
            yield wrong_move(old.time, (better[0], old.node), seen, advice, "greedy")


def dead_stop(graph: TrueGraph) -> Iterator[Finding]:
    """The place where the search, along the shortest routes, goes no further."""
    if graph.search.problem.has_prices and graph.answered:
        return  # The cheapest route need not be a shortest one.
    followed, stops = {node for node in graph.roots if node in graph.needed}, []
    for node in (node for node in graph.needed if node in followed):
        for other in graph.onwards(node):
            if stop := _stop(graph, node, other):
                stops.append((other, stop))
            else:
                followed.add(other)
    if graph.search.recording.whole and not graph.answered:
        held = {node for holder in graph.search.working for node in holder.arrivals}
        for goal in (g for g in graph.goals if g in followed & held and g not in graph.taken):
            seen = f"The search reaches the goal, {goal}, but it gets no turn."
            yield wrong_move(graph.last, (goal,), seen, "Look at what ends the loop.")
    if followed.isdisjoint(graph.goals):
        final = [stop for other, stop in stops if other not in followed]
        # With a goal, one route is enough: the stop that matters is on the best attempt.
        yield from final[-1:] if graph.goals else final[:1]


def _stop(graph: TrueGraph, node: str, other: str) -> Finding | None:
    search = graph.search
    if node not in graph.taken:
        return _left_waiting(graph, node) if search.recording.whole else None
    later = (take for take in graph.takes if take.time > graph.taken[node])
    deeper = (take.time for take in later if graph.depth.get(take.node, 0) > graph.depth[node])
    deadline = next(deeper, graph.last) if search.frontiers else graph.last
    joined = [holder.arrivals[other][0] for holder in search.frontiers if other in holder.arrivals]
    if min([*joined, graph.taken.get(other, graph.last + 1)]) <= deadline:
        return None
    has_answered = other in graph.goals and graph.answered  # Perhaps as soon as it saw the goal.
    if deadline == graph.last and (has_answered or not search.recording.whole):
        return None
    seen = f"The search takes {node}. {other} is one move on, but "
    for holder in [] if joined or other in graph.taken else search.working:
        time = holder.arrivals.get(other, (0,))[0]
        if time > graph.takes[0].time and (other in holder.at(graph.last) or holder.departures):
            lost = f"{other} is put in `{holder.name}`, but never gets its turn."
            advice = "Whatever the search finds must get into the collection that it takes from."
            return wrong_move(time, (other,), lost, advice)
    if not (search.frontiers or search.recurses):
        return None
    fate = "the search never goes there."
    if search.frontiers:
        fate = f"it does not join `{search.frontiers[0].name}`" + (" in time." if joined else ".")
    why, place = why_not_made(search, graph.turn_of(node), node, other)
    advice = f"Follow {other} through the lines that make and test the moves."
    return wrong_move(graph.taken[node], (other, node), seen + fate + why, advice, place=place)


def _left_waiting(graph: TrueGraph, node: str) -> Finding | None:
    search = graph.search
    if holder := holding(node, graph.last, search.frontiers):
        if graph.is_guided and graph.answered:
            return None  # That is for `order.misguided` to explain.
        seen = f"The function returns while {node} is still waiting in `{holder.name}`."
        return wrong_move(graph.last, (node,), seen, "Look at what ends the loop.")
    for holder in (holder for holder in search.frontiers if node in holder.departures):
        seen = f"{node} leaves `{holder.name}` without having its turn."
        return wrong_move(holder.departures[node], (node,), seen, "Each place there needs one.")
    return None


def why_not_made(
    search: RecordedSearch, turn: range, node: str, other: str
) -> tuple[str, Place | None]:
    """What a turn shows of a neighbour that it loses, and the line at fault if that is plain."""
    steps = [search.steps[time] for time in turn]
    asked = [step for step in steps if step.event == "asked"]
    if asked and all(step.value != node for step in asked):
        return f" It asks for the neighbours of {asked[0].value}, not of {node}.", asked[0].place
    made: dict[Place, list[str]] = defaultdict(list)
    for step in (step for step in steps if step.event == "line"):
        values = (step.stack[level].variables[name] for level, name in step.changed)
        made[step.place] += [value for value in values if type(value) is str]
    # A shorter word may be only a piece of this one, from which others are made.
    if any(other in words for words in made.values()) and not (other in node and other != node):
        marked = holding(other, turn[0], [h for h in search.seeded if h not in search.frontiers])
        return (
            f" It is in `{marked.name}` already." if marked else " It is made, but not kept.",
            None,
        )
    for step in (step for step in steps if re.search(r"\bbreak$", search.line(step.place))):
        if search.line(step.place) == "break":
            return f" The `break` on line {step.place.line} comes before it is tried.", step.place
    for place, words in made.items():
        if len(set(words)) >= _AN_ALPHABET and len(words[0]) >= len(node) > 1:
            some = ", ".join(list(dict.fromkeys(words))[:3])
            is_misshapen = any(len(word) != len(node) for word in words)
            sentence = f" On {search.name_of(place)} it makes {some} and so on, but never {other}."
            return sentence, place if is_misshapen else None
    return "", None
