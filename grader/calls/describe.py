"""Puts a failed call into words: what happened, where, and what was printed."""

import re
from collections.abc import Mapping
from typing import Any

from grader.engine.call import SECOND, Place
from grader.engine.guest.plain import QUOTA
from grader.engine.machine import MEMORY_MEGABYTES
from grader.engine.refusals import ENGINE_LIMIT, refusal
from grader.results import Feedback, Outcome
from grader.steps import Attempt, Case, spell
from grader.steps.cases import NoAnswer
from grader.steps.spelling import spell_call
from grader.submission.source import Cell
from grader.text import clip, count, one_line, paragraphs, printable, times

_ENDINGS = {
    "exited": "made Python exit without returning, as os._exit does",
    "crashed": "crashed Python",
    "garbled": "sent back something too large or damaged to read",
    "waiting": "sleeps or waits instead of working, so it timed out",
}

_PYTESTS_ASIDE = re.compile(r" *(\+ +(where|and) |Use -v)")


def feedback(
    function: str,
    attempt: Attempt,
    secret: bool,
    cells: Mapping[str, Cell],
    aside: str = "",
    call: str = "",
) -> Feedback:
    """Give the call and what happened in it, with no word on why. `aside` precedes a profile.

    A `call` is given where the case cannot show it, since it needs the rest of its test.
    """
    case, error = attempt.case, attempt.reply.error
    is_shown = not (case.is_large or secret)
    unseen = f"{function}, on {case.about or 'a hidden input'},"
    example = (function, case.args) if is_shown and not call else None
    call = (call or spell_call(function, case.args)) if is_shown else unseen
    happened = what_happened(attempt, secret)
    seen = [] if secret else [where(attempt, cells, aside), prints(attempt.reply.printed)]
    return Feedback(
        outcome(attempt),
        happened,
        f"{call}\n{happened}",
        paragraphs(*seen, _engine_limit(attempt, secret)),
        place=error.stack[-1] if error and error.stack and not secret else None,
        function=function,
        example=example,
        call=call,
        answer=spell(attempt.answer) if attempt.returned and not (attempt.right or secret) else "",
        is_engine_limit=bool(refusal(error)),
    )


def failed_test(
    function: str, attempt: Attempt, error: BaseException, secret: bool, call: str = ""
) -> Feedback:
    """A plain test's last call, and what the test said of it."""
    if secret:
        happened = "returned a wrong answer"
        return Feedback(
            "wrong", happened, f"{function}, on a hidden input,\n{happened}", function=function
        )
    raised = attempt.reply.error
    came = f"raised {raised.type}" if raised else f"returned {spell(attempt.answer)}"
    came = "had no more items" if attempt.raised("StopIteration") else came
    happened = one_line(f"{came}, and then the test failed")
    said = str(error) if isinstance(error, AssertionError) else f"{type(error).__name__}: {error}"
    lines = [line for line in printable(said).splitlines() if not _PYTESTS_ASIDE.match(line)]
    quoted = "".join(f"\n  {clip(line, 200)}" for line in lines[:8] if line.strip())
    example = None if call else (function, attempt.case.args)
    call = call or spell_call(function, attempt.case.args)
    text = f"{call}\n{happened}{':' if quoted else ''}{quoted}"
    details: Any = {"example": example, "call": call, "answer": spell(attempt.answer)}
    before, after = list(attempt.case.args), attempt.reply.arguments
    changed = (spell(new) for old, new in zip(before, after) if old != new and not callable(old))
    seen = [f"The call changed an argument, to {new}." for new in changed] if example else []
    seen.append(prints(attempt.reply.printed))
    return Feedback("wrong", happened, text, paragraphs(*seen), function=function, **details)


def approval(attempt: Attempt) -> str:
    """Completes "It returned 1", for an answer that nothing has shown to be wrong."""
    if isinstance(expected := attempt.case.expected, NoAnswer):
        unknown = "This pack does not hold the right answer to that input."
        return (
            f". The reference solution {expected.happened}."
            if expected.happened
            else f". {unknown}"
        )
    return ", as the reference solution does." if attempt.case.is_exact else ", which is right."


def outcome(attempt: Attempt) -> Outcome:
    reply = attempt.reply
    # No size past two thousand million fits the engine's 32 bits.
    too_large = (
        reply.error and "index-sized" in reply.error.text and attempt.raised("OverflowError")
    )
    if reply.ending == "memory" or attempt.raised("MemoryError") or too_large:
        return "memory"
    if reply.ending in ("exited", "crashed", "garbled"):
        return "crashed"
    if reply.ending == "raised":
        return "error"
    return "wrong" if attempt.returned else "timeout"


def what_happened(attempt: Attempt, secret: bool) -> str:
    """Follows the call: "returned 1, expected 2". Of a secret case it quotes nothing."""
    case, reply = attempt.case, attempt.reply
    if outcome(attempt) == "memory":
        return f"kept taking memory, and was stopped (the limit is {MEMORY_MEGABYTES} MB)"
    if reply.error:
        text = f": {reply.error.text}" if reply.error.text else ""
        return "raised an exception" if secret else one_line(f"raised {reply.error.type}{text}")
    if attempt.right:
        word, repeats = next(iter(attempt.repeats.items()))
        which = "a word twice" if secret else f"{spell(word)} {repeats} times"
        return f"gave the right answer, but expanded {which}"
    if attempt.returned:
        if secret:
            return "returned a wrong answer"
        return f"returned {spell(reply.value)}, {case.rules.objection(case, reply.value)}"
    return _ENDINGS.get(reply.ending) or _why_stopped(attempt, secret)


def _engine_limit(attempt: Attempt, secret: bool) -> str:
    if not (why := refusal(attempt.reply.error)):
        return ""
    return (
        f"This is {ENGINE_LIMIT}{'' if secret else f': {why}'}. The same code may work in ordinary "
        "Python, but no answer needs what was refused, so do without it."
    )


def _why_stopped(attempt: Attempt, secret: bool) -> str:
    case, reply = attempt.case, attempt.reply
    instructions, expansions, reference = reply.limit
    limit = f"the work of about {instructions / SECOND:.2g} s"
    if reference:
        # The figure is for the costliest case of the kind, and this may be a cheaper one.
        over = "" if case.is_large else "over "
        limit = f"{over}{times(instructions / reference)} the reference solution's work"
    if reply.ending == "expansions":
        limit = f"{count(expansions, 'call')} to neighbours"
    if case.is_large:
        return f"is too slow: it was stopped at the limit of {limit}"
    doing = "printing" if len(reply.printed) >= QUOTA and not secret else "running"
    return f"never ends, or takes far too long: it was still {doing} after {limit}"


def where(attempt: Attempt, cells: Mapping[str, Cell], aside: str = "") -> str:
    """The learner's own lines: where it raised, or where its work went."""
    reply = attempt.reply
    if reply.error:
        places = list(dict.fromkeys(reply.error.stack))[-5:]
        heading, lines = "It happened here:", [quote(place, cells) for place in places]
    else:
        largest = [(place, share) for place, share in reply.shares[:3] if share >= 0.1]
        largest = [] if reply.ending == "expansions" else largest
        heading = f"{aside} Most of the work went here:".lstrip()
        lines = [f"{quote(place, cells)}  (about {share:.0%})" for place, share in largest]
    return "\n  ".join([heading, *lines]) if lines else ""


def quote(place: Place, cells: Mapping[str, Cell]) -> str:
    code = clip(cells[place.label].line(place.line), 160)
    return one_line(f"{place.label}, line {place.line}:  {code}")


def prints(printed: str, heading: str = "Your code printed:") -> str:
    lines = printable(printed).splitlines()
    shown = [f"  {clip(line, 200)}" for line in lines[:15]] + (["  …"] if len(lines) > 15 else [])
    return "\n".join([heading, *shown]) if shown else ""


def the_call(function: str, case: Case) -> str:
    """Write a call out, or describe it if it is large."""
    return f"{function}, on {case.about}" if case.is_large else spell_call(function, case.args)
