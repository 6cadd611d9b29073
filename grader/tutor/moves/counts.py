"""Wrong moves in which a node is given the wrong distance."""

import re
from collections.abc import Iterator
from itertools import pairwise

from grader.engine.call import Place
from grader.engine.recording import shown
from grader.recording.holders import Holder
from grader.recording.search import Take
from grader.recording.true_graph import TrueGraph
from grader.tutor.evidence import Finding, wrong_move

PER_WORD = (
    "The count rises for every place that is taken, and should rise once a level. Keep each "
    "place's number with it, or finish a whole level before you add 1."
)
_ONE_MORE = "A place's number is that of the place it is reached from, plus the move between them."


def wrong_number(graph: TrueGraph) -> Iterator[Finding]:
    """A place's number is not its distance, counted as for the start."""
    moves = [*_kept_numbers(graph), *_counters(graph)]
    yield from sorted(moves, key=lambda move: move.time or 0)


def off_by_one(graph: TrueGraph) -> Iterator[Finding]:
    """On a route of one move it can make no wrong turn, so only its count can be wrong."""
    answer, right = graph.attempt.answer, graph.attempt.case.expected
    is_direct = [graph.price.get(goal) for goal in graph.goals] == [1] and len(graph.needed) == 2
    goes_straight = len(graph.takes) == len(graph.taken) and graph.taken.keys() <= {*graph.needed}
    test = graph.search.last_test()
    if (
        is_direct
        and goes_straight
        and test
        and graph.answered
        and type(answer) is type(right) is int
        and abs(answer - right) == 1
    ):
        route = f"{graph.roots[0]} → {graph.goals[0]}"
        seen = f"The search finds {route}, and gives {answer} for it.\n"
        advice = (
            f"That route counts as {right}. Look at where your count starts, and when it rises."
        )
        yield wrong_move(graph.last, (), seen + graph.search.values_at(graph.last), advice)


def counter_values(graph: TrueGraph) -> Iterator[tuple[str, list[tuple[Take, int, int]]]]:
    """For each number that the `return` names: its value in each turn, at the goal's test.

    That is the one line where it always holds what would be returned.
    """
    search, steps = graph.search, graph.steps
    if search.recurses or type(graph.attempt.answer) is not int or not graph.answered:
        return
    test = search.last_test()
    for name in search.names_on(steps[-1].place):
        found = []
        for take, until in graph.turns if test else ():
            for time in [t for t in range(take.time, until + 1) if steps[t].place == test][:1]:
                if type(value := steps[time].variables.get(name)) is int:
                    found.append((take, time, value))
        if found and abs(found[-1][2] - graph.attempt.answer) <= 1:
            yield name, found


def setting(graph: TrueGraph, name: str, time: int) -> Place:
    """The line that last changed a variable."""
    changes = [s.place for s in graph.steps[: time + 1] if any(n == name for _, n in s.changed)]
    return changes[-1]


def _counters(graph: TrueGraph) -> Iterator[Finding]:
    for name, values in counter_values(graph):
        known = [one for one in values if graph.taken[one[0].node] == one[0].time]
        known = [one for one in known if one[0].node in graph.price]
        for (before, _, was), (take, time, now) in pairwise(known):
            rise = graph.price[take.node] - graph.price[before.node]
            if now - was < rise or now - was > rise and _stands(graph, take.node):
                seen = (
                    f"`{name}` is {was} for {before.node}, which is {graph.away(before.node)}, and "
                    f"{now} for {take.node}, which is {graph.away(take.node)}."
                )
                move = wrong_move(time, (take.node, before.node), seen, _ONE_MORE)
                place = setting(graph, name, time)
                adds = re.search(rf"\b{name}(\b.*=.*\b{name} ?\+| ?\+=)", graph.search.line(place))
                turns = graph.takes.index(take) - graph.takes.index(before)
                if adds and now - was == turns > rise:
                    yield move._replace(id="counts-per-word", advice=PER_WORD, place=place)
                else:
                    yield move._replace(seen=f"{seen} It was set on {graph.search.name_of(place)}.")
                break


def _kept_numbers(graph: TrueGraph) -> Iterator[Finding]:
    for holder in graph.search.seeded:
        root = holder.arrivals.get(graph.takes[0].node)
        if not root or len(root[1].numbers) != 1 or not _feeds_the_answer(graph, holder):
            continue
        if root[0] > graph.takes[0].time and root[1].numbers != graph.takes[0].numbers:
            continue  # The start was only found again, so its number there is no base.
        [base] = root[1].numbers
        kept = [(n, *pair) for n, pair in holder.arrivals.items() if n in graph.price]
        for node, time, entry in sorted(kept, key=lambda one: one[1]):
            right, given = base + graph.price[node], next(iter(entry.numbers), None)
            if given is not None and (given < right or given > right and _stands(graph, node)):
                seen = (
                    f"{node} gets the number {given} in `{holder.name}`, but it is "
                    f"{graph.away(node)}. The start has {base}, so it should get {right}."
                )
                move = wrong_move(time, (node,), seen, _ONE_MORE)
                is_per_word = given > right and graph.depth[node] > 1 and _rises(graph, holder)
                is_per_word = is_per_word and not _follows_its_parent(graph, time, given)
                yield move._replace(id="counts-per-word", advice=PER_WORD) if is_per_word else move
                break


def _stands(graph: TrueGraph, node: str) -> bool:
    """Whether a number that is too high is final. Some searches improve on it later."""
    if isinstance(graph.attempt.answer, dict):
        return node in graph.search.problem.faults
    return not (graph.is_guided or graph.search.problem.has_prices)


def _follows_its_parent(graph: TrueGraph, time: int, number: float) -> bool:
    """Whether a number is one more than that of the place in whose turn it is given."""
    turns = [take for take in graph.takes if take.time <= time]
    return any(number - 1 in take.numbers for take in turns[-1:])


def _rises(graph: TrueGraph, holder: Holder) -> bool:
    """Whether what each turn queues is numbered by that turn's place in the search."""
    numbered = [(time, e.numbers[0]) for time, e in holder.arrivals.values() if e.numbers]
    turns = ((sum(take.time <= time for take in graph.takes), n) for time, n in numbered)
    return len({turn - number for turn, number in turns if turn}) == 1


def _feeds_the_answer(graph: TrueGraph, holder: Holder) -> bool:
    """Whether the answer is among its numbers. If not, they may mean anything."""
    answer = graph.attempt.answer
    numbers = {n for version in holder.versions for e in version.entries for n in e.numbers}
    if isinstance(answer, dict):
        return all(type(value) is int and value in numbers for value in answer.values())
    is_a_mark = len(numbers) == 1 and holder.versions[0].box.kind == "dict"
    return type(answer) is int and not is_a_mark and bool(numbers & {answer, answer - 1})


def overwritten(graph: TrueGraph) -> Iterator[Finding]:
    """A node's parent, or its number, is replaced by a worse one."""
    if graph.is_guided:
        return
    for holder in graph.search.working:
        for time, key, was, now in holder.replacements:
            ranks = [x if type(x) is int else graph.depth.get(x, -1) for x in (was, now)]
            is_a_parent = type(was) is int or 0 <= ranks[0] < graph.depth.get(key, -1)
            if is_a_parent and ranks[1] > ranks[0] >= 0 or was is None and now in graph.depth:
                seen = f"`{holder.name}[{shown(key)}]` is changed from {shown(was)} to {shown(now)}"
                advice = "The first way to a place is a shortest one. Set this once, and keep it."
                place = graph.steps[time].place
                if key in graph.roots or was is not None:
                    yield wrong_move(time, (key,), f"{seen}.", advice, place=place)
