"""Why a right answer is slow, judged by counting the lines that it runs on small inputs."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from grader.checks.evidence import Evidence
from grader.checks.rules import Case, Mistake, Rules
from grader.steps.routes import RouteRules


def too_slow(evidence: Evidence[Rules]) -> bool:
    return evidence.too_slow


def searches_a_list(evidence: Evidence[Rules]) -> bool:
    """One line that only tests membership can take most of the time only if it scans."""
    line = re.sub(r"\bfor\b.*?\bin\b", "", evidence.busiest_line)
    scans = re.search(r"\bin\b|\.(remove|index|count)\(", line)
    if not too_slow(evidence) or not scans or "set(" in line or _recurses(evidence):
        return False
    return not line.startswith("while") and evidence.right(evidence.rules.examples)


def _recurses(evidence: Evidence[Rules]) -> bool:
    return evidence.failure.reply.depth > 8


def is_depth_first(evidence: Evidence[Rules]) -> bool:
    return _recurses(evidence) or ".pop()" in evidence.code


def grows_by(evidence: Evidence[Rules], cases: Sequence[Case]) -> float:
    more, less = map(evidence.work, cases)
    return more / less


def _late_marking(evidence: Evidence[RouteRules]) -> bool:
    if evidence.share_of("pop(0)") > 0.15:
        return True  # Only repeats make a queue long enough for that.
    cases = evidence.rules.multiplying_routes
    return not is_depth_first(evidence) and _multiplies(evidence, cases)


def _multiplies(evidence: Evidence[RouteRules], cases: Sequence[Case]) -> bool:
    """The work grows with the routes, and not because each step scans the input."""
    if not grows_by(evidence, cases) > 3.2 and evidence.work(cases[0]) < float("inf"):
        return False
    search = evidence.recorded(evidence.attempt(cases[1]))
    return bool(search.repeats or not search.takes)


def _tries_every_path(evidence: Evidence[RouteRules]) -> bool:
    probes = evidence.rules.probes
    if not (evidence.failure.is_endless and evidence.right([*probes.rings, *probes.loops])):
        return False
    # Round a ring, only a search that backtracks takes a node by the long way too.
    for search in map(evidence.recorded, evidence.attempts(probes.cycles)):
        if search.repeats and (search.recurses or ".pop()" in evidence.code):
            return True
    return False


def slow_and(test: Callable[[Evidence[Any]], bool]) -> Callable[[Evidence[RouteRules]], bool]:
    def applies(evidence: Evidence[RouteRules]) -> bool:
        probes = evidence.rules.probes
        return (
            too_slow(evidence) and evidence.right([*probes.rings, *probes.loops]) and test(evidence)
        )

    return applies


LATE_MARKING_ADVICE = (
    "The same place enters the queue many times, once for each way to it. Mark it as visited when "
    "you put it in the queue, not when you take it out, and in one set for the whole search."
)
ALL_PAIRS_ADVICE = (
    "Finding one word's neighbours goes through the whole dictionary. Turn it round: a word has "
    "only 25 possible neighbours a position, so make those and look each one up in a set."
)

LIST_LOOKUP = Mistake(
    "list-lookup",
    searches_a_list,
    "Looking for something in a list or a queue reads through all of it, every time. A set "
    "answers at once, however large it is. Make it once, and hand that to any helper too.",
)
TRIES_EVERY_PATH = Mistake(
    "tries-every-path",
    _tries_every_path,
    "The search follows one route after another, and comes to the same place again on each. Routes "
    "multiply at every fork. With a queue, the first visit to a place is by a shortest one.",
)
LATE_MARKING = Mistake("late-marking", slow_and(_late_marking), LATE_MARKING_ADVICE)
SLOW_SEARCHES = [TRIES_EVERY_PATH, LATE_MARKING, LIST_LOOKUP]
