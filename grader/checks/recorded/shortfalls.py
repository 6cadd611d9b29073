"""Wrong moves in which a search fails to follow a shortest route, or to see that it has."""

from collections.abc import Iterator

from grader.checks.recorded.ground import Ground, WrongMove, holding
from grader.engine.recording import shown


def goals_passed(ground: Ground) -> Iterator[WrongMove]:
    for take in ground.takes:
        if take.node in ground.goals and take.node in ground.depth:
            goes_on = max(ground.taken.values()) > take.time
            if ground.answered or not (goes_on or ground.search.recording.whole):
                return
            variables = ground.search.steps[take.time].variables
            names = [name for name in ground.search.sites[0].names if name in variables]
            held = " and ".join(f"`{name}` is {shown(variables[name], 60)}" for name in names[:3])
            sentence = f"The search takes the goal, {take.node}, but gives no answer for it."
            yield WrongMove(
                take.time, "passed", (take.node,), sentence + (held and f" Here {held}.")
            )
            return


def left_waiting(ground: Ground) -> Iterator[WrongMove]:
    """A guided search settles for the goal too soon."""
    last = ground.takes[-1]
    for holder in ground.search.frontiers if ground.answered else ():
        for node in holder.at(ground.last):
            if node in ground.needed and node not in {*ground.taken, *ground.goals}:
                sentence = (
                    f"The search takes {last.node} and stops, while {node}, which is on a shorter "
                    f"route, is still waiting in `{holder.name}`."
                )
                yield WrongMove(last.time, "left", (node,), sentence)
                return


def dead_stops(ground: Ground) -> Iterator[WrongMove]:
    """Where the search, along the shortest routes, goes no further."""
    needed = ground.needed
    followed, stops = {node for node in ground.roots if node in needed}, []
    for node in (node for node in needed if node in followed):
        for other in (n for n in ground.edges(node) if needed.get(n) == needed[node] + 1):
            if stop := _stop(ground, node, other):
                stops.append((other, stop))
            else:
                followed.add(other)
    if ground.search.recording.whole and not ground.answered:
        held = {node for holder in ground.search.working for node in holder.arrivals}
        for goal in (g for g in ground.goals if g in followed & held and g not in ground.taken):
            sentence = f"The search reaches the goal, {goal}, but ends without an answer for it."
            yield WrongMove(ground.last, "passed", (goal,), sentence)
    if followed.isdisjoint(ground.goals):
        final = [stop for other, stop in stops if other not in followed]
        # With a goal, one route is enough: the stop that matters is on the best attempt.
        yield from final[-1:] if ground.goals else final[:1]


def _stop(ground: Ground, node: str, other: str) -> WrongMove | None:
    search = ground.search
    if node not in ground.taken:
        return _left(ground, node) if search.recording.whole else None
    later = (take for take in ground.takes if take.time > ground.taken[node])
    deeper = (take.time for take in later if ground.depth.get(take.node, 0) > ground.depth[node])
    deadline = next(deeper, ground.last) if search.frontiers else ground.last
    joined = [holder.arrivals[other][0] for holder in search.frontiers if other in holder.arrivals]
    if min([*joined, ground.taken.get(other, ground.last + 1)]) <= deadline:
        return None
    has_answered = other in ground.goals and ground.answered  # Perhaps as soon as it saw the goal.
    if deadline == ground.last and (has_answered or not search.recording.whole):
        return None
    for holder in [] if joined else search.working:
        is_put_in = holder.arrivals.get(other, (0,))[0] > ground.takes[0].time
        if is_put_in and (other in holder.at(ground.last) or holder.departures):
            sentence = f"{other} is put in `{holder.name}`, but never gets its turn."
            return WrongMove(holder.arrivals[other][0], "left", (other,), sentence)
    if not (search.frontiers or search.recurses):
        return None
    fate = "the search never goes there"
    if search.frontiers:
        fate = f"it does not join `{search.frontiers[0].name}`" + (" in time" if joined else "")
    sentence = f"The search takes {node}. {other} is one move on, but {fate}."
    time = ground.taken[node]
    if search.frontiers and search.steps[time].event == "call":  # A `def` line says nothing.
        time = next((v.time for v in search.frontiers[0].versions[1:] if v.time > time), time)
    return WrongMove(time, "missed", (other, node), sentence)


def _left(ground: Ground, node: str) -> WrongMove | None:
    search = ground.search
    if holder := holding(node, ground.last, search.frontiers):
        sentence = f"The function returns while {node} is still waiting in `{holder.name}`."
        return WrongMove(ground.last, "left", (node,), sentence)
    for holder in (holder for holder in search.frontiers if node in holder.departures):
        sentence = f"{node} leaves `{holder.name}` without having its turn."
        return WrongMove(holder.departures[node], "left", (node,), sentence)
    return None
