"""Why a right answer is slow, judged by counting the lines that it runs on small inputs."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from random import Random

from grader.checks.evidence import Evidence
from grader.checks.rules import Case, Mistake
from rules import dictionaries
from rules.ladders import ladder_rules_in
from rules.puzzles import Puzzle
from rules.routes import rules_in


def too_slow(evidence: Evidence) -> bool:
    return evidence.failure.stopped and bool(evidence.failure.case.about)


def searches_a_list(evidence: Evidence) -> bool:
    """One line that only tests membership can take most of the time only if it scans."""
    line = re.sub(r"\bfor\b.*?\bin\b", "", evidence.busiest_line)
    scans = re.search(r"\bin\b|\.(remove|index|count)\(", line)
    if not too_slow(evidence) or not scans or "set(" in line or _recurses(evidence):
        return False
    return not line.startswith("while") and evidence.right(evidence.failure.case.rules.examples)


def _recurses(evidence: Evidence) -> bool:
    return evidence.failure.reply.depth > 8


def is_depth_first(evidence: Evidence) -> bool:
    return _recurses(evidence) or ".pop()" in evidence.code


def grows_by(evidence: Evidence, cases: Sequence[Case]) -> float:
    more, less = map(evidence.work, cases)
    return more / less


@cache
def _sparse(size: int, rungs: int) -> Puzzle:
    return dictionaries.sparse(Random(0), size, rungs, length=4)[0]


def _all_pairs(evidence: Evidence) -> bool:
    # Three times the input: three times the work for a search, nine times for all pairs.
    cases = ladder_rules_in(evidence).probe(_sparse(90, 30), _sparse(30, 10))
    return grows_by(evidence, cases) > 5.5


def _late_marking(evidence: Evidence) -> bool:
    if evidence.share_of("pop(0)") > 0.15:
        return True  # Only repeats make a queue long enough for that.
    cases = rules_in(evidence).multiplying_routes
    return not is_depth_first(evidence) and grows_by(evidence, cases) > 3.2


def slow_and(test: Callable[[Evidence], bool]) -> Callable[[Evidence], bool]:
    def applies(evidence: Evidence) -> bool:
        probes = rules_in(evidence).probes
        return (
            too_slow(evidence) and evidence.right([*probes.rings, *probes.loops]) and test(evidence)
        )

    return applies


LATE_MARKING_ADVICE = (
    "The same place enters the queue many times, once from each neighbour that sees it before it "
    "is marked. Mark it as visited when you put it in the queue, not when you take it out."
)
ALL_PAIRS_ADVICE = (
    "Finding one word's neighbours goes through the whole dictionary. Turn it round: a word has "
    "only 25 possible neighbours a position, so make those and look each one up in a set."
)

LIST_LOOKUP = Mistake(
    "list-lookup",
    searches_a_list,
    "Looking for something in a list or a queue reads through all of it, every time. A set "
    "answers at once, however large it is.",
)
ALL_PAIRS = Mistake("all-pairs", slow_and(_all_pairs), ALL_PAIRS_ADVICE)
LATE_MARKING = Mistake("late-marking", slow_and(_late_marking), LATE_MARKING_ADVICE)
SLOW_MISTAKES = [ALL_PAIRS, LATE_MARKING, LIST_LOOKUP]
