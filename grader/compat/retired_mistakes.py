"""The common mistakes that courses for earlier releases list, and the helpers that they call.

The tutor now finds these mistakes for every step, so here none of them ever applies. The helpers
still work in an author's own `Mistake`, except those that went by the text of the code.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice, product
from string import ascii_lowercase
from typing import Any

from grader.checks.cases import Attempt, Case
from grader.checks.oracle import Search
from grader.checks.rules import Mistake
from grader.tutor.evidence import Evidence

Test = Callable[[Evidence[Any]], bool]
Joins = Callable[[Evidence[Any], str, str], bool | None]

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
LATE_MARKING_ADVICE = (
    "The same place enters the queue many times, once for each way to it. Mark it as visited when "
    "you put it in the queue, not when you take it out, and in one set for the whole search."
)
ALL_PAIRS_ADVICE = (
    "Finding one word's neighbours goes through the whole dictionary. Turn it round: a word has "
    "only 25 possible neighbours a position, so make those and look each one up in a set."
)
REPLACES = (
    "str.replace finds a letter by its value, and words repeat letters. To change one position, "
    "join what comes before it, the new letter, and what comes after."
)


def _never(evidence: Evidence[Any]) -> bool:
    return False


def _retired(id: str | None = None, advice: str = "") -> Mistake:
    return Mistake(id, _never, advice)


ALL_PAIRS = _retired("all-pairs", ALL_PAIRS_ADVICE)
COUNTS_CHANGES = _retired("counts-changes")
COUNTS_PER_WORD = _retired("counts-per-word", PER_WORD_ADVICE)
DEPTH_FIRST = _retired("depth-first", DEPTH_FIRST_ADVICE)
EARLY_CLOSING = _retired("early-closing")
FORGETS_VISITED = _retired("forgets-visited")
GREEDY = _retired("greedy")
IMPOSSIBLE_VALUE = _retired("impossible-value")
LATE_MARKING = _retired("late-marking", LATE_MARKING_ADVICE)
LIST_LOOKUP = _retired("list-lookup")
NO_VISITED = _retired("no-visited", NO_VISITED_ADVICE)
ONE_TOO_MANY = _retired("one-too-many")
TRIES_EVERY_PATH = _retired("tries-every-path")
WRONG_TYPE = _retired("wrong-type")
NEAR_MISS = OFF_BY_ONE = UNORDERED = _retired()

# The lists keep their lengths, since a course may have picked from one.
SEARCH_MISTAKES = [
    WRONG_TYPE,
    IMPOSSIBLE_VALUE,
    NO_VISITED,
    FORGETS_VISITED,
    UNORDERED,
    DEPTH_FIRST,
]
ROUTE_MISTAKES = [*SEARCH_MISTAKES, COUNTS_CHANGES, ONE_TOO_MANY, COUNTS_PER_WORD]
SLOW_SEARCHES = [TRIES_EVERY_PATH, LATE_MARKING, LIST_LOOKUP]
SLOW_MISTAKES = [TRIES_EVERY_PATH, ALL_PAIRS, LATE_MARKING, LIST_LOOKUP]
LETTER_MISTAKES = [_retired()] * 5
LISTING_MISTAKES = [_retired()] * 3
TWO_SIDED_MISTAKES = [_retired()] * 3
GRID_MISTAKES = [_retired()] * 6
LADDER_MISTAKES = [*LISTING_MISTAKES, *LETTER_MISTAKES, *TWO_SIDED_MISTAKES, GREEDY, EARLY_CLOSING]
NEIGHBOUR_MISTAKES = [WRONG_TYPE, *LETTER_MISTAKES, _retired("own-neighbour")]

dives = is_depth_first = is_guided = searches_a_list = takes_from_a_set = _never


def letter_mistakes(joins: object, finds_letter: object) -> list[Mistake]:
    return list(LETTER_MISTAKES)


def wrong_shape(fits: Callable[[object], bool], shape: str) -> Mistake:
    """Describe the collection that is wanted. The tutor has more to say about None."""

    def applies(evidence: Evidence[Any]) -> bool:
        return evidence.failure.answer is not None and not fits(evidence.failure.answer)

    return Mistake("wrong-type", applies, shape)


def type_advice(evidence: Evidence[Any]) -> str:
    if evidence.failure.answer is None:
        return "The function ends without returning anything. Every way out needs a `return`."
    wanted = type(evidence.failure.case.expected).__name__
    return f"The answer is not the kind of value that the task asks for: return one {wanted}."


def is_endless(attempt: Attempt) -> bool:
    return attempt.is_endless


def overshot(evidence: Evidence[Any]) -> bool:
    return (evidence.rules.excess(evidence.failure) or 0) > 0


def too_long(evidence: Evidence[Any], cases: Iterable[Case]) -> list[int]:
    excesses = [evidence.rules.excess(attempt) or 0 for attempt in evidence.failures(cases)]
    return excesses if all(excess > 0 for excess in excesses) else []


def too_slow(evidence: Evidence[Any]) -> bool:
    return evidence.too_slow


def slow_and(test: Test) -> Test:
    def applies(evidence: Evidence[Any]) -> bool:
        cycles = [*evidence.rules.probes.rings, *evidence.rules.probes.loops]
        return evidence.too_slow and evidence.right(cycles) and test(evidence)

    return applies


def grows_by(evidence: Evidence[Any], cases: Sequence[Case]) -> float:
    more, less = map(evidence.work, cases)
    return more / less


def scans_the_dictionary(evidence: Evidence[Any]) -> bool:
    words = list(map("".join, islice(product(ascii_lowercase, repeat=3), 0, 16_000, 40)))
    cases = [evidence.rules.probe("cat", *some) for some in (words, words[:4])]
    return evidence.too_slow and grows_by(evidence, cases) > 2


def joins(evidence: Evidence[Any], word: str, other: str) -> bool | None:
    attempt = evidence.attempt(evidence.rules.probe(word, other))
    return other in attempt.answer if isinstance(attempt.answer, list) else None


def in_level_order(attempt: Attempt) -> bool:
    start, graph = attempt.case.args
    depth = Search(graph, [start]).spread().depth
    visited = [depth.get(word, 0) for word in dict.fromkeys(attempt.reply.expanded)]
    return visited == sorted(visited)
