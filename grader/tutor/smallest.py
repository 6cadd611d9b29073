"""Cuts a failing input down to one that can be traced by hand."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace

from grader.steps import Attempt, Case, Rules
from grader.steps.spelling import spell_call
from grader.tutor.evidence import public_cases
from grader.tutor.experiments import Experiments, OutOfTime

SHORT_CALL = 50  # Characters: about five short words.
MAX_SECRET_CALL = 300  # Characters. Anything longer may still be much of a hidden case.
MAX_TRIES = 400
MAX_STOPS = 6  # Each try that has to be stopped costs a whole quick limit.


def smallest(failure: Attempt, secret: bool, rules: Rules, experiments: Experiments) -> Attempt:
    """The failure's own input, shrunk; or a public example, if that comes out smaller."""
    finds: list[Attempt] = []
    with contextlib.suppress(OutOfTime):
        for start in _starting_points(failure, rules, experiments):
            small = _shrunk(start, rules, experiments)
            if not (secret and start is failure and _gives_away(small.case, failure.case)):
                finds.append(small)
            if finds and _size(finds[-1]) <= SHORT_CALL:
                break
        if (best := min(finds, key=_size, default=failure)) is not failure:
            # An input is never shown unless it fails by itself, under the real limits.
            alone = experiments.afresh(failure, best.case)
            return alone if alone.fails_like(failure) else failure
    return failure


def _starting_points(failure: Attempt, rules: Rules, experiments: Experiments) -> Iterator[Attempt]:
    case = failure.case
    if not case.is_large and not failure.stopped:
        yield failure
    # Code that is stopped on a large case is seldom endless, so few small ones are tried.
    for example in rules.examples[:20] if case.is_large else public_cases(rules):
        attempt = Attempt(replace(example, once=case.once), experiments.quickly(example).reply)
        if attempt.fails_like(failure):
            yield attempt
            return
    if not case.is_large and failure.stopped:  # Last, since an endless loop is slow to shrink.
        yield failure


def _shrunk(failure: Attempt, rules: Rules, experiments: Experiments) -> Attempt:
    """Take the first simpler input that fails in the same way, until there is none."""
    candidates, stops = rules.smaller(*failure.case.args), 0
    for _ in range(MAX_TRIES):
        args = next(candidates, None)
        if args is None or stops == MAX_STOPS:
            break
        attempt = experiments.quickly(replace(failure.case, args=tuple(args)))
        stops += attempt.stopped
        # An input with fewer walls is shorter to write, but may be far longer to trace.
        is_longer = attempt.returned and attempt.reply.cost > 2 * failure.reply.cost
        if attempt.fails_like(failure) and not is_longer:
            failure, candidates = attempt, rules.smaller(*args)
    return failure


def _size(attempt: Attempt) -> int:
    return len(spell_call("", attempt.case.args))


def _gives_away(small: Case, hidden: Case) -> bool:
    size, whole = (len(repr(case.args)) for case in (small, hidden))
    return small is hidden or size > min(MAX_SECRET_CALL, max(120, whole / 2))
