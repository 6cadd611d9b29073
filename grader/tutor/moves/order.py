"""Wrong moves in which a search takes a node before its time."""

import re
from collections.abc import Iterator
from itertools import combinations

from grader.recording.holders import Holder
from grader.recording.search import Take
from grader.recording.true_graph import TrueGraph, holding
from grader.text import count
from grader.tutor.evidence import Evidence, Finding, wrong_move

_DIVES = (
    "It dives down one branch before it tries the others, so the first route that it finds need "
    "not be the shortest. Always go on from the place that has waited longest, which a queue "
    "gives. `pop()`, or a function that calls itself, goes on from the newest."
)
_UNORDERED = (
    "A set has no order, so what comes out of it need not be what has waited longest. Use a queue, "
    "or finish one whole set before you start on the next."
)
_BY_ITS_FIRST_PART = (
    "Look at what it chooses the next place by. A heap, `min` and `sort` compare tuples by their "
    "first parts, so the distance must come first."
)
_FEWEST_MOVES = (
    "Breadth-first search finds the fewest moves. That is the cheapest way only if every move "
    "costs the same. Always go on from the place that is cheapest so far, and let a cheaper way "
    "to a place replace a dearer one."
)
_KEEPS_ONE = (
    "The move that looks best may not be on a shortest route. Keep every move in a queue, and "
    "take them in the order in which they came."
)
_NEAREST_FIRST = (
    "A search finds the shortest route only if it always goes on from the nearest place."
)


def out_of_order(graph: TrueGraph) -> Iterator[Finding]:
    search, price = graph.search, graph.price
    is_a_tree = sum(len(list(graph.moves(node))) for node in price) < len(price)
    if graph.is_guided and graph.goals or is_a_tree and not search.problem.faults:
        return  # In a tree, any order will do for a search that keeps each node's depth.
    reached: dict[str, None] = {}
    for take in (take for take in graph.takes if take.node in price):
        waiting = (node for node in reached if graph.taken.get(node, take.time) >= take.time)
        for node in (node for node in waiting if price.get(node, 10**9) < price[take.node]):
            holder = holding(node, take.time, search.frontiers)
            if holder or _is_recursive(graph, take):
                where = f"is still waiting in `{holder.name}`" if holder else "has not had its turn"
                first, second = (f"{n}, {graph.away(n)}" for n in (take.node, node))
                seen = f"The search takes {first}, while {second}, {where}."
                move = wrong_move(take.time, (take.node, node), seen, _NEAREST_FIRST)
                if holder and holder.versions[0].box.kind == "set":
                    yield move._replace(advice=_UNORDERED)
                elif graph.is_guided:
                    yield move._replace(advice=_BY_ITS_FIRST_PART)
                elif not holder or holder.takes_the_newest:
                    yield _diving(graph, take, move)
                else:
                    yield move
                return
        reached.update(dict.fromkeys(graph.moves(take.node)))


def ignores_prices(graph: TrueGraph) -> Iterator[Finding]:
    """It is a breadth-first search, and the first route that such a search finds is too dear."""
    problem, takes = graph.search.problem, graph.takes
    depths = [graph.depth.get(take.node, -1) for take in takes]
    is_plain = problem.has_prices and not (graph.is_guided or graph.search.repeats)
    if not (is_plain and graph.answered and depths == sorted(depths) and depths[0] == 0):
        return
    cheapest, answer = problem.route(), graph.attempt.answer
    fewest = next(iter(problem.claimed), None) or problem.without_prices().route()
    is_a_route = problem.allows(fewest) and len(fewest) > 1
    if not is_a_route or len(fewest) != graph.depth.get(fewest[-1], -2) + 1:
        return
    paid, least = problem.total(fewest), problem.total(cheapest)
    is_its_answer = problem.claimed or answer in (paid, paid + 1)
    if paid > least and is_its_answer:
        seen = (
            "The search takes places in order of how many moves away they are. That gives "
            f"{problem.spelled(fewest)}: {count(len(fewest) - 1, 'move')}, at a price of {paid:g}. "
            f"But {problem.spelled(cheapest)} costs only {least:g}."
        )
        dear = next(
            node
            for i, node in enumerate(fewest)
            if problem.total(fewest[: i + 1]) > graph.price[node] or node == fewest[-1]
        )
        yield wrong_move(
            graph.taken.get(dear, graph.last), (dear,), seen, _FEWEST_MOVES, "ignores-prices"
        )


def long_way_round(graph: TrueGraph) -> Iterator[Finding]:
    """It goes on from the newest place, and so comes to another by a longer route first."""
    search, price = graph.search, graph.price
    stacks = [holder for holder in search.frontiers if holder.takes_the_newest]
    for index, new in enumerate([] if graph.is_guided else graph.takes):
        old = _came_from(graph, new, graph.takes[:index], stacks)
        is_first = graph.taken[new.node] == new.time and new.node in price
        if old and is_first and price.get(old.node, -1) >= price[new.node]:
            seen = f"The search comes to {new.node} by way of {old.node}, although {new.node} is "
            move = wrong_move(new.time, (new.node, old.node), f"{seen}only {graph.away(new.node)}.")
            yield _diving(graph, new, move)


def level_split(graph: TrueGraph) -> Iterator[Finding]:
    """It takes the places in the right order, but spreads one level over several."""
    given = graph.search.problem.levels
    if next(out_of_order(graph), None) or given.keys() != graph.depth.keys():
        return
    for first, second in combinations(given, 2):
        if graph.depth[first] == graph.depth[second] == given[first] < given[second]:
            seen = f"{first} and {second} are both {graph.away(first)}, but are put on levels "
            advice = "The children of all the words on one level belong together on the next."
            seen += f"{given[first]} and {given[second]}."
            time = min(graph.taken.get(n, graph.last) for n in given if second in graph.moves(n))
            yield wrong_move(time, (second, first), seen, advice, "counts-per-word")


def _came_from(
    graph: TrueGraph, take: Take, earlier: list[Take], stacks: list[Holder]
) -> Take | None:
    """The take whose call this one is inside, or in whose turn it was put on a stack."""
    if _is_recursive(graph, take):
        depth = len(graph.steps[take.time].stack)
        return next(
            (one for one in earlier[::-1] if len(graph.steps[one.time].stack) < depth), None
        )
    added = (time for holder in stacks for time, node in holder.additions if node == take.node)
    time = max((time for time in added if time < take.time), default=-1)
    return next((one for one in earlier[::-1] if one.time <= time), None)


def _is_recursive(graph: TrueGraph, take: Take) -> bool:
    functions = [frame.function for frame in graph.steps[take.time].stack]
    return len(set(functions)) < len(functions)


def _diving(graph: TrueGraph, take: Take, move: Finding) -> Finding:
    place = graph.steps[take.time].place
    pops = re.search(r"\.pop\((-1)?\)", graph.search.line(place))
    return move._replace(id="depth-first", advice=_DIVES, place=place if pops else None)


def misguided(graph: TrueGraph) -> Iterator[Finding]:
    """A guided search settles for the goal too soon, or never improves on a first route."""
    if not (graph.is_guided and graph.answered and graph.search.frontiers):
        return
    lengths, last = _lengths_found(graph), graph.takes[-1]
    found = lengths.get(last.node, 0) + (last.node not in graph.goals)
    prices, needed = graph.price, list(graph.needed)
    if not needed and graph.roots is graph.search.problem.starts:  # The goal is too far for that.
        needed = graph.search.problem.route()
        prices = {node: graph.search.problem.total(needed[:i]) for i, node in enumerate(needed, 1)}
    if found <= min(prices.get(goal, found) for goal in graph.goals or [last.node]):
        return  # Its route is a shortest one, so the fault is in the count.
    for node in (node for node in needed if lengths.get(node) == prices[node]):
        holder = holding(node, graph.last, graph.search.frontiers)
        if holder and node not in {*graph.taken, *graph.goals}:
            seen = (
                f"The search takes {last.node} and stops, while {node}, which is on a shorter "
                f"route, is still waiting in `{holder.name}`."
            )
            advice = (
                "A guided search finds the shortest route only if it goes by the moves so far, "
                "plus a guess that is never more than the moves that are really left."
            )
            yield wrong_move(last.time, (node,), seen, advice, "greedy")
            return
    for node in (n for n in graph.needed if n in graph.taken and lengths.get(n) == graph.price[n]):
        for other in (n for n in graph.onwards(node) if lengths.get(n, 0) > graph.price[n]):
            seen = (
                f"The search takes {node}, which gives a shorter route to {other} than the one "
                f"that it has, but {other} is not queued again."
            )
            advice = (
                "A guided search can reach a place by a longer route first. Marking it when it is "
                "queued is safe only in breadth-first order: a shorter route must still count."
            )
            yield wrong_move(graph.taken[node], (other, node), seen, advice, "early-closing")


def one_path_only(evidence: Evidence) -> Finding | None:
    """With no queue, one variable moves from the start to the goal, by too long a way."""
    search = evidence.search
    if not (search and search.recording.whole) or search.frontiers or evidence.failure.right:
        return None
    problem = search.problem
    sites = [site for site in search.all_sites if site.event == "line"]
    for names in dict.fromkeys(site.names for site in sites):
        takes = sorted(take for site in sites if site.names == names for take in site.takes)
        path = [take.node for take in takes]
        is_a_route = (
            path[0] in problem.starts and path[-1] in problem.goals and problem.allows(path)
        )
        if is_a_route and problem.total(path) > problem.total(problem.route()):
            seen = f"It follows one path, and never tries another: {problem.spelled(path)}."
            return wrong_move(takes[1].time, (path[1],), seen, _KEEPS_ONE, "greedy")
    return None


def _lengths_found(graph: TrueGraph) -> dict[str, float]:
    """The length of the best route by which each node has been queued."""
    lengths: dict[str, float] = dict.fromkeys(graph.roots, 0)
    added = [added for holder in graph.search.frontiers for added in holder.additions]
    for take, until in (turn for turn in graph.turns if turn[0].node in lengths):
        for other in (node for time, node in added if take.time <= time <= until):
            if other not in graph.moves(take.node):
                continue
            length = lengths[take.node] + graph.search.problem.price_of(take.node, other)
            lengths[other] = min(length, lengths.get(other, length))
    return lengths
