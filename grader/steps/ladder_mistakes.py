"""Mistakes that are particular to searching from one word to another."""

from functools import cache
from random import Random

from grader.checks.evidence import Evidence
from grader.checks.rules import Attempt, Mistake
from grader.steps import dictionaries, puzzles
from grader.steps.ladders import PuzzleRules
from grader.steps.letter_mistakes import letter_mistakes
from grader.steps.puzzles import Puzzle
from grader.steps.route_mistakes import GREEDY, is_guided, overshot, too_long
from grader.steps.slow_mistakes import (
    ALL_PAIRS_ADVICE,
    LATE_MARKING,
    LIST_LOOKUP,
    TRIES_EVERY_PATH,
    grows_by,
    slow_and,
)


def _unlisted_end(evidence: Evidence[PuzzleRules]) -> bool:
    rules, failure = evidence.rules, evidence.failure
    _, end, words = failure.case.args
    return (
        end not in words
        and rules.size(failure.answer) is not None
        and evidence.right([*rules.probes.chains, *rules.probes.lonely])
    )


def _needs_begin_listed(evidence: Evidence[PuzzleRules]) -> bool:
    rules = evidence.rules
    begin, _, words = evidence.failure.case.args
    return (
        begin not in words
        and not any(attempt.right for attempt in evidence.attempts(rules.probes.chains))
        and evidence.right(rules.probe(*map(puzzles.listing_begin, puzzles.CHAINS)))
    )


def _counts_letters(evidence: Evidence[PuzzleRules]) -> bool:
    def fits(attempt: Attempt) -> bool:
        differing = sum(map(str.__ne__, *attempt.case.args[:2]))
        return bool(attempt.answer == differing + evidence.rules.counts_start)

    probes = evidence.rules.probes
    return all(map(fits, [evidence.failure, *evidence.attempts([*probes.chains, *probes.detours])]))


def _joins(evidence: Evidence[PuzzleRules], word: str, other: str) -> bool | None:
    rules = evidence.rules
    [attempt] = evidence.attempts(rules.probe(Puzzle(word, other, [other])))
    return rules.size(attempt.answer) is not None if attempt.returned else None


def _finds_letter(evidence: Evidence[PuzzleRules], letter: str) -> bool:
    return evidence.right(evidence.rules.probe(puzzles.needing_letter(letter)))


def _missed_meeting(evidence: Evidence[PuzzleRules]) -> bool:
    rules = evidence.rules
    if evidence.wrong_move and not evidence.moved("meeting"):
        return False
    failures = evidence.failures([*rules.probes.chains, *rules.probes.forks])
    return (
        rules.gave_up(evidence.failure)
        and len(failures) > len(rules.probes.chains)
        and all(map(rules.gave_up, failures))
        and rules.is_two_sided(evidence)
    )


@cache
def _near_misses() -> list[Puzzle]:
    return puzzles.near_misses(Random(0), 16)


def _only_falls_for_near_misses(evidence: Evidence[PuzzleRules]) -> bool:
    rules = evidence.rules
    return (
        overshot(evidence)
        and evidence.right([*rules.probes.chains, *rules.probes.forks, *rules.probes.rings])
        and set(too_long(evidence, rules.probe(*_near_misses()))) == {1}
    )


def _half_level(evidence: Evidence[PuzzleRules]) -> bool:
    return evidence.moved("half level") or (
        _only_falls_for_near_misses(evidence)
        and not is_guided(evidence)
        and evidence.rules.is_two_sided(evidence)
    )


def _tests_after_both_move(evidence: Evidence[PuzzleRules]) -> bool:
    excesses = [evidence.rules.excess(a) for a in evidence.attempts(evidence.rules.probes.chains)]
    every_other = excesses in ([1, 0] * 3, [0, 1] * 3, [-1, 0] * 3, [0, -1] * 3)
    return every_other and evidence.rules.is_two_sided(evidence)


def _early_closing(evidence: Evidence[PuzzleRules]) -> bool:
    return (
        is_guided(evidence)
        and _only_falls_for_near_misses(evidence)
        and not evidence.rules.is_two_sided(evidence)
    )


def _all_pairs(evidence: Evidence[PuzzleRules]) -> bool:
    # Three times the input: three times the work for a search, nine times for all pairs.
    shapes = (dictionaries.sparse(Random(0), 3 * rungs, rungs, length=4)[0] for rungs in (30, 10))
    return grows_by(evidence, evidence.rules.probe(*shapes)) > 5.5


ALL_PAIRS = Mistake("all-pairs", slow_and(_all_pairs), ALL_PAIRS_ADVICE)
SLOW_MISTAKES = [TRIES_EVERY_PATH, ALL_PAIRS, LATE_MARKING, LIST_LOOKUP]
LISTING_MISTAKES = [
    Mistake(
        None,
        _counts_letters,
        "The answer follows from how many letters differ, whatever else is listed. But every stop "
        "on the way must be listed, so there may be a longer way or none: search for it.",
    ),
    Mistake(
        "unlisted-end",
        _unlisted_end,
        "Every stop after the first must be listed, and that includes the last one.",
    ),
    Mistake(
        "needs-begin-listed",
        _needs_begin_listed,
        "This works only when the first word is listed too. It need not be: a ladder may start "
        "from a word that is not in the list.",
    ),
]
LETTER_MISTAKES = letter_mistakes(_joins, _finds_letter)
TWO_SIDED_MISTAKES = [
    Mistake(
        "missed-meeting",
        _missed_meeting,
        "The two searches pass without noticing each other. Ask whether the other side has reached "
        "a word before you throw it away as already visited.",
    ),
    Mistake(
        None,
        _tests_after_both_move,
        "Ladders of every other length are off by one. If both sides move before you test for a "
        "meeting, the count goes up in twos: test after each side's turn.",
    ),
    Mistake(
        "half-level",
        _half_level,
        "The two searches meet, but not on the shortest ladder: a longer route can touch first. "
        "Move one side by one whole level, test for a meeting, and only then move the other.",
    ),
]
EARLY_CLOSING = Mistake(
    "early-closing",
    _early_closing,
    "A guided search can reach a word by a longer route first. Marking a word when it is queued is "
    "safe only in plain breadth-first order: here, a shorter route found later must still count.",
)
# In the order in which they are tried, by every step that wants one shortest ladder.
LADDER_MISTAKES = [*LISTING_MISTAKES, *LETTER_MISTAKES, *TWO_SIDED_MISTAKES, GREEDY, EARLY_CLOSING]
