"""Finds what spoils a call from outside it: an earlier call, or a later line of the file.

These are looked for before an input is cut down, since cutting it down takes many calls.
"""

import contextlib
from dataclasses import replace
from functools import partial
from itertools import product

from grader.engine.runner import Skipped
from grader.steps.cases import Attempt, Case
from grader.steps.models import LEFTOVER_STATE
from grader.steps.spelling import spell, spell_call
from grader.submission.program import runner_for
from grader.submission.reused_names import reused_names
from grader.tutor.evidence import Evidence, Finding
from grader.tutor.experiments import OutOfTime


def leftovers(evidence: Evidence, earlier: list[Case]) -> Finding | None:
    with contextlib.suppress(OutOfTime):
        return _later_line(evidence) or _earlier_call(evidence, earlier)
    return None


def _later_line(evidence: Evidence) -> Finding | None:
    """A statement reuses a name, and a run without such statements passes."""
    answer, failure = evidence.submission.answers[evidence.function], evidence.failure
    for place, note in (reused := reused_names(answer)).items():
        left_out = dict.fromkeys(reused, Skipped("reuses a name"))
        runner = runner_for(evidence.submission, evidence.function, fatal=left_out)
        reply = runner.run(failure.case, failure.reply.limit)
        runner.reset()
        return Finding(None, place, "", note) if Attempt(failure.case, reply).passed else None
    return None


def _earlier_call(evidence: Evidence, earlier: list[Case]) -> Finding | None:
    failure, afresh = evidence.failure, partial(evidence.experiments.afresh, evidence.failure)
    if (case := failure.case).is_several and failure.returned:
        *before, last = (replace(case, args=(one, *case.args[1:])) for one in case.args[0][:8])
        earlier, failure = before, afresh(*before, last)
    if not earlier or failure.stopped or _agree(alone := afresh(failure.case), failure):
        return None
    # Again, so that code which fails at random is not given this name.
    if not (
        _agree(afresh(failure.case), alone) and _agree(afresh(*earlier, failure.case), failure)
    ):
        return None
    shown, preface = None, "After earlier calls:"
    for first, second in product(evidence.rules.examples[:3], repeat=2):
        if not (later := afresh(first, second)).passed and not _agree(afresh(second), later):
            shown, alone = later, afresh(second)
            preface = f"First: {spell_call(evidence.function, first.args)}\nAnd then:"
            preface = "Called for a second time:" if first is second else preface
            break
    result = "is right" if alone.passed else f"gives {spell(alone.answer)}"
    seen = f"The same call {result if alone.returned else 'raises'} when it is made first, so "
    seen += "something survives between calls."
    advice = LEFTOVER_STATE.advice
    return Finding(LEFTOVER_STATE.id, None, seen, advice, shown=shown, preface=preface)


def _agree(one: Attempt, other: Attempt) -> bool:
    return one.manner == other.manner and (one.right or repr(one.answer) == repr(other.answer))
