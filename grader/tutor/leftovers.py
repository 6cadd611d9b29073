"""Finds what spoils a call from outside it: an earlier call, or a later line of the file.

These are looked for before an input is cut down, since cutting it down takes many calls.
"""

import builtins
import contextlib
from dataclasses import replace
from functools import partial
from itertools import product
from typing import NamedTuple

from grader.engine.call import Place
from grader.engine.runner import Skipped
from grader.steps import Attempt, Case, spell
from grader.steps.models import LEFTOVER_STATE
from grader.steps.spelling import spell_call
from grader.submission.answers import Answer
from grader.submission.program import runner_for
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


class _Line(NamedTuple):
    place: Place
    code: str
    sets: list[str]
    reads: list[str]  # Inside its functions, so when they are called.
    is_answer: bool


def reused_names(answer: Answer) -> dict[Place, str]:
    """A note on each such statement."""
    own = set(answer.definitions)
    lines = [
        _Line(Place(cell.label, s.line), code, sets, reads, not own.isdisjoint(s.definitions))
        for cell in answer.source.cells
        if cell.statements
        for s, (code, sets, reads) in zip(cell.statements, cell.study.get("globals", ()))
    ]
    end = max((i for i, line in enumerate(lines) if line.is_answer), default=-1)
    if end < 0:
        return {}
    # A helper may come after the answer, and then its first definition is the one meant.
    meant = {name: line for line in [*lines[:end:-1], *lines[: end + 1]] for name in line.sets}
    needed, waiting = set(), list(lines[end].reads)
    while waiting:
        if (name := waiting.pop()) not in needed:
            needed.add(name)
            waiting += meant[name].reads if name in meant else []
    needed -= {*lines[end].sets}
    notes = {}
    for line in lines[end + 1 :]:
        for name in (name for name in line.sets if name in needed):
            first = meant[name]
            if first.code != line.code:
                earlier = f"it had from {first.place.label}, line {first.place.line}"
            elif first is line and hasattr(builtins, name):
                earlier = "Python gives it"
            else:
                continue
            notes[line.place] = (
                f"{line.place.label}, line {line.place.line} gives `{name}` a new value, in place "
                f"of the one that {earlier}. {answer.definitions[-1].name} depends on `{name}`, "
                "and is checked after all of the file has run. If the change is not meant for it, "
                "use another name there."
            )
    return notes
