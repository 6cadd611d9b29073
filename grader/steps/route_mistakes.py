"""Mistakes that any search for a shortest route can make."""

from collections.abc import Callable, Iterable
from itertools import pairwise

from grader.checks.evidence import Evidence
from grader.checks.recorded.search import RecordedSearch
from grader.checks.rules import Attempt, Case, Mistake
from grader.checks.spelling import spell
from grader.steps.routes import RouteRules


def is_endless(attempt: Attempt) -> bool:
    return attempt.is_endless


def is_guided(evidence: Evidence[object]) -> bool:
    return evidence.is_guided


def too_long(evidence: Evidence[RouteRules], cases: Iterable[Case]) -> list[int]:
    """By how much each wrong answer is too long. Empty if any is wrong in another way."""
    excesses = [evidence.rules.excess(attempt) or 0 for attempt in evidence.failures(cases)]
    return excesses if all(excess > 0 for excess in excesses) else []


def overshot(evidence: Evidence[RouteRules]) -> bool:
    return (evidence.rules.excess(evidence.failure) or 0) > 0


def _always_off_by(evidence: Evidence[RouteRules], amount: int) -> bool:
    rules = evidence.rules
    attempts = evidence.attempts([*rules.probes.chains, *rules.probes.forks])
    return rules.excess(evidence.failure) == amount and all(
        rules.excess(attempt) == amount for attempt in attempts
    )


def _wrong_type(evidence: Evidence[RouteRules]) -> bool:
    def mistyped(attempt: Attempt) -> bool:
        return attempt.returned and not isinstance(attempt.answer, type(attempt.case.expected))

    chains = evidence.rules.probes.chains
    return evidence.failure.returned and all(
        mistyped(attempt) or type(attempt.answer) is bool for attempt in evidence.attempts(chains)
    )


def type_advice(evidence: Evidence[object]) -> str:
    failure = evidence.failure
    if failure.answer is None and failure.reply.printed:
        return "Printing shows a value to a person. The caller gets it only if you `return` it."
    if failure.answer is None:
        return "The function ends without returning anything. Every way out needs a `return`."
    wanted = type(failure.case.expected).__name__
    return f"The answer is not the kind of value that the task asks for: return one {wanted}."


def wrong_shape(fits: Callable[[object], bool], shape: str) -> Mistake:
    """For an answer that is a collection, which `shape` describes."""
    return Mistake(
        "wrong-type",
        lambda e: e.failure.returned and not fits(e.failure.answer),
        lambda e: type_advice(e) if e.failure.answer is None else shape,
    )


def _impossible_value(evidence: Evidence[RouteRules]) -> bool:
    rules, failure = evidence.rules, evidence.failure
    usual = (-1, 0, None, float("inf"))
    if not (
        failure.returned and failure.case.expected == rules.nothing and failure.answer in usual
    ):
        return False
    solvable = evidence.attempts(rules.probes.chains)
    unsolvable = evidence.attempts([*rules.probes.lonely, *rules.probes.dead_paths])
    # 0 may be a count instead, unless it is given whenever there is no route.
    is_a_habit = failure.answer != 0 or all(attempt.answer == 0 for attempt in unsolvable)
    return is_a_habit and all(rules.excess(attempt) is not None for attempt in solvable)


def _impossible_advice(evidence: Evidence[RouteRules]) -> str:
    rules = evidence.rules
    if evidence.failure.answer is None:
        return (
            f"When there is no {rules.noun}, the function ends without a value. After the search "
            f"has run out, return {spell(rules.nothing)}."
        )
    advice = f"You noticed that there is no {rules.noun}, but the task's answer for that is "
    from_habit = rules.unlike and evidence.failure.answer == 0
    habit = f" {rules.unlike} used 0; here 0 would mean already there." if from_habit else ""
    return f"{advice}{spell(rules.nothing)}.{habit}"


def _one_too_many_advice(evidence: Evidence[RouteRules]) -> str:
    rules = evidence.rules
    if rules.counts_start:
        is_two_sided = evidence.search and evidence.search.stage.two_sided
        which = "the word where the sides meet" if is_two_sided else "the start, or the end,"
        return f"Every answer is one too many. Is {which} counted twice?"
    habit = f" {rules.unlike} counted words, both ends included." if rules.unlike else ""
    return f"Every answer is one too many.{habit} This step counts {rules.unit}, so the start is 0."


def _no_visited(evidence: Evidence[RouteRules]) -> bool:
    probes = evidence.rules.probes
    return _goes_round(evidence) and all(
        map(is_endless, evidence.attempts(probes.dead_paths or probes.loops))
    )


def _forgets_visited(evidence: Evidence[RouteRules]) -> bool:
    probes = evidence.rules.probes
    return (
        _goes_round(evidence)
        and evidence.right(probes.dead_paths)
        and any(map(is_endless, evidence.attempts(probes.cycles)))
    )


def _goes_round(evidence: Evidence[RouteRules]) -> bool:
    """Not in a loop of another kind, which never takes anything new or never stops taking."""
    if not evidence.failure.is_endless:
        return False
    if not (search := evidence.search) or not evidence.wrong_move:
        return all(attempt.returned for attempt in evidence.attempts(evidence.rules.probes.lonely))
    again = {take.node for take in search.repeats}
    rejoins = any(
        holder.versions[-1].time > take.time
        for holder in search.frontiers
        for take in search.repeats[:2][-1:]  # A short recording may hold only one.
    )
    has_a_way_round = any(list(search.stage.edges(node)) for node in again)
    return (
        evidence.moved("repeat")
        and has_a_way_round
        and (len(again) > 1 or rejoins or search.recurses)
    )


def _counts_per_word(evidence: Evidence[RouteRules]) -> bool:
    probes = evidence.rules.probes
    return (
        overshot(evidence)
        and evidence.right(probes.chains)
        and any(too_long(evidence, probes.forks))
    )


def takes_from_a_set(evidence: Evidence[object]) -> bool:
    frontiers = evidence.search.frontiers if evidence.search and evidence.moved("order") else []
    return any(holder.versions[0].box.kind == "set" for holder in frontiers)


def dives(evidence: Evidence[RouteRules]) -> bool:
    if (search := evidence.search) and evidence.moved("number"):
        newest_first = search.recurses or any(holder.is_a_stack for holder in search.frontiers)
        return newest_first and evidence.right(evidence.rules.probes.chains)
    return evidence.moved("order") and not takes_from_a_set(evidence)


def _guesses_too_high(evidence: Evidence[RouteRules]) -> bool:
    """With a guess that is never too high, the priorities of the nodes taken never fall."""
    if not (overshot(evidence) and evidence.is_guided):
        return False
    for search in map(evidence.recorded, evidence.attempts(evidence.rules.probes.straight)):
        for holder in search.frontiers:
            taken = dict.fromkeys(take.node for take in search.takes)
            kept = (holder.arrivals[node][1] for node in taken if node in holder.arrivals)
            priorities = [entry.numbers[0] for entry in kept if entry.numbers]
            if any(later < earlier - 1e-9 for earlier, later in pairwise(priorities)):
                return True
    return False


def _follows_one_route(evidence: Evidence[RouteRules]) -> bool:
    """Round a ring, a search that keeps a choice for later jumps back to it."""

    def is_a_walk(search: RecordedSearch) -> bool:
        joined = (b.node in search.stage.edges(a.node) for a, b in pairwise(search.takes))
        return len(search.takes) > 1 and not (search.frontiers or search.recurses) and all(joined)

    if not (evidence.search and evidence.failure.returned and is_a_walk(evidence.search)):
        return False
    rings = evidence.attempts(evidence.rules.probes.rings)
    return evidence.is_guided and all(map(is_a_walk, map(evidence.recorded, rings)))


def _greedy(evidence: Evidence[RouteRules]) -> bool:
    rules, probes = evidence.rules, evidence.rules.probes
    if rules.symptom(evidence.failure) not in ("gave up", "too long"):
        return False
    return (
        _follows_one_route(evidence)
        or _guesses_too_high(evidence)
        or (
            bool(probes.detours)
            and all(map(rules.gave_up, evidence.attempts(probes.detours)))
            and evidence.right(probes.straight)
            and not evidence.moved("left", "passed")
        )
    )


def _greedy_advice(evidence: Evidence[RouteRules]) -> str:
    if _follows_one_route(evidence):
        return (
            "It follows one route, always to the neighbour that looks best, and never comes back "
            "for the others. Keep them all in a queue, and give each its turn."
        )
    if _guesses_too_high(evidence):
        return (
            "The search trusts its guess of what is left too much. It finds the shortest route "
            "only if it goes by the moves so far plus a guess that is never too high."
        )
    return (
        "It is right when every move gets nearer to the goal, and finds nothing when the route "
        "must first lead away. Follow every move, not only those towards the goal."
    )


def _depth_first(evidence: Evidence[RouteRules]) -> bool:
    probes = evidence.rules.probes
    return dives(evidence) or (
        (overshot(evidence) or evidence.failure.raised("RecursionError"))
        and not takes_from_a_set(evidence)
        and evidence.right([*probes.chains, *probes.forks])
        and max(too_long(evidence, probes.rings), default=0) > 1
        and not is_guided(evidence)
    )


def _near_miss_advice(evidence: Evidence[RouteRules]) -> str:
    if is_guided(evidence):
        return (
            "A guided search finds the shortest route only if its guess is never more than the "
            "moves that are really left, and if a shorter route found later still counts."
        )
    return (
        "There is a shorter route than the one that it finds. Is every place on one level "
        "expanded before any on the next?"
    )


def _near_miss(evidence: Evidence[RouteRules]) -> bool:
    probes = evidence.rules.probes
    unexplained = overshot(evidence) and not evidence.moved("missed", "number", "illegal")
    return unexplained and evidence.right([*probes.chains, *probes.forks])


NO_VISITED_ADVICE = (
    "The search goes round in circles: it keeps coming back to places where it has been. Remember "
    "each one when you first reach it, and never queue it again."
)
DEPTH_FIRST_ADVICE = (
    "The search dives down one branch before it tries the others, so the first route that it finds "
    "need not be the shortest. Always go on from the place that has waited longest, which a queue "
    "gives. `pop()`, or a function that calls itself, goes on from the newest."
)
PER_WORD_ADVICE = (
    "The count is right on a single path, and too high once the search branches. It seems to rise "
    "for everything taken from the queue; it should rise once a level."
)

WRONG_TYPE = Mistake("wrong-type", _wrong_type, type_advice)
IMPOSSIBLE_VALUE = Mistake("impossible-value", _impossible_value, _impossible_advice)
COUNTS_CHANGES = Mistake(
    "counts-changes",
    lambda evidence: evidence.rules.counts_start and _always_off_by(evidence, -1),
    lambda evidence: (
        "Every answer is one short. You may be counting changes; count the "
        f"{evidence.rules.unit}, both ends included."
    ),
)
ONE_TOO_MANY = Mistake("one-too-many", lambda e: _always_off_by(e, 1), _one_too_many_advice)
NO_VISITED = Mistake("no-visited", _no_visited, NO_VISITED_ADVICE)
FORGETS_VISITED = Mistake(
    "forgets-visited",
    _forgets_visited,
    "The search never steps straight back, but it does go round a longer cycle for ever. Remember "
    "every place that it has reached, not only the last.",
)
UNORDERED = Mistake(
    None,
    takes_from_a_set,
    "A set has no order, so what comes out of it need not be what has waited longest. Use a queue, "
    "or finish one whole set before you start on the next.",
)
GREEDY = Mistake("greedy", _greedy, _greedy_advice)  # It comes after missing letters and moves.
COUNTS_PER_WORD = Mistake("counts-per-word", _counts_per_word, PER_WORD_ADVICE)
DEPTH_FIRST = Mistake("depth-first", _depth_first, DEPTH_FIRST_ADVICE)
OFF_BY_ONE = Mistake(  # For when there is a second mistake too: put it last.
    None,
    lambda e: (
        e.rules.excess(e.failure) in (1, -1)
        and len(e.rules.route(*e.failure.case.args)) < 3
        and not e.wrong_move
    ),
    lambda e: (
        f"The count is off by one on the shortest of routes. The task counts {e.rules.unit}, so "
        f"the start is at {int(e.rules.counts_start)}."
    ),
)
NEAR_MISS = Mistake(None, _near_miss, _near_miss_advice)  # For when no name fits: put it late.

SEARCH_MISTAKES = [
    WRONG_TYPE,
    IMPOSSIBLE_VALUE,
    NO_VISITED,
    FORGETS_VISITED,
    UNORDERED,
    DEPTH_FIRST,
]
ROUTE_MISTAKES = [
    WRONG_TYPE,
    IMPOSSIBLE_VALUE,
    COUNTS_CHANGES,
    ONE_TOO_MANY,
    NO_VISITED,
    FORGETS_VISITED,
    COUNTS_PER_WORD,
    UNORDERED,
    DEPTH_FIRST,
]
