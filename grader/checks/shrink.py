"""Cuts a failing input down to one that can be traced by hand."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from grader.checks.evidence import Lab, OutOfTime
from grader.checks.rules import Attempt, Rules

Item = TypeVar("Item")

MAX_TRIES = 400
MAX_STOPS = 6  # Each try that has to be stopped costs a whole quick limit.


def shrink(failure: Attempt, rules: Rules, lab: Lab) -> Attempt:
    """Take the first simpler input that fails in the same way, until there is none."""
    candidates = rules.smaller(*failure.case.args)
    stops = 0
    with contextlib.suppress(OutOfTime):
        for _ in range(MAX_TRIES):
            args = next(candidates, None)
            if args is None or stops == MAX_STOPS:
                break
            attempt = lab.quickly(replace(failure.case, args=tuple(args)))
            stops += attempt.stopped
            if attempt.fails_like(failure):
                failure, candidates = attempt, rules.smaller(*args)
    return failure


def shorter(items: Sequence[Item]) -> Iterator[list[Item]]:
    """The items without a half, then without a quarter, and so on down to single ones."""
    size = len(items)
    while size:
        for start in range(0, len(items), size):
            yield [*items[:start], *items[start + size :]]
        size //= 2
