"""Puts a failed call into words: what happened, where, and what was printed."""

import builtins
import re
import signal
from collections import Counter
from collections.abc import Mapping

from grader.checks.evidence import busiest_places
from grader.checks.rules import Attempt
from grader.checks.spelling import spell
from grader.results import Outcome
from grader.runner.call import Place, Raised
from grader.runner.child.prints import QUOTA
from grader.runner.child.watching import COMPARISONS_A_SCAN
from grader.runner.limits import MEMORY_MEGABYTES
from grader.submission.source import PYTHON_2, Cell
from grader.text import clip, count, one_line, printable

_PYTHON_2_NAMES = re.compile(
    r"'(xrange|raw_input|unicode|unichr|basestring|long|iteritems|iterkeys|itervalues|has_key"
    r"|lowercase|letters|maxint|Queue|sets)'"
)
_SWOLLEN_MEGABYTES = 100  # A small input needs about 15.


def outcome(attempt: Attempt) -> Outcome:
    reply = attempt.reply
    swollen = not attempt.case.about and reply.megabytes > _SWOLLEN_MEGABYTES
    if reply.ending == "memory" or attempt.raised("MemoryError") or attempt.stopped and swollen:
        return "memory"
    if reply.ending in ("crashed", "garbled"):
        return "crashed"
    if reply.ending == "raised":
        return "error"
    return "wrong" if attempt.returned else "timeout"


def what_happened(attempt: Attempt, secret: bool) -> str:
    """Follows the call: "returned 1, expected 2". For a secret case it quotes no value."""
    case, reply = attempt.case, attempt.reply
    if outcome(attempt) == "memory":
        return f"kept taking memory, and was stopped (the limit is {MEMORY_MEGABYTES} MB)"
    if reply.error:
        if secret:  # Even the name of an exception's class could carry the input out.
            known = hasattr(builtins, reply.error.type)
            return f"raised {reply.error.type if known else 'an exception'}"
        text = f": {reply.error.text}" if reply.error.text else ""
        return one_line(f"raised {reply.error.type}{text}")
    if attempt.rescanned and attempt.case.neighbours:
        return f"compared words at least {len(reply.scans) * COMPARISONS_A_SCAN:,} times"
    if attempt.rescanned:
        return f"went through the whole list {len(reply.scans):,} times"
    if attempt.right:
        word, times = next(iter(attempt.repeats.items()))
        which = "a word twice" if secret else f"{spell(word)} {times} times"
        return f"gave the right answer, but expanded {which}"
    if attempt.returned:
        if secret:
            return "returned a wrong answer"
        return f"returned {spell(reply.value)}, {case.rules.objection(case, reply.value)}"
    return _why_stopped(attempt)


def _why_stopped(attempt: Attempt) -> str:
    case, reply = attempt.case, attempt.reply
    if reply.ending == "crashed":
        return _how_it_died(reply.exit_code)
    if reply.ending == "garbled":
        return "sent back something too large or damaged to read"
    if reply.ending == "waiting":
        return "sleeps or waits instead of working, so it timed out"
    limit = f"{case.seconds:g} s of processor time"
    if reply.ending == "expansions":
        limit = f"{count(case.expansions, 'call')} to neighbours"
    if case.about:
        return f"is too slow: it was stopped at the limit of {limit}"
    doing = "printing" if len(reply.printed) >= QUOTA else "running"
    return f"never ends: it was still {doing} at the limit of {limit}"


def _how_it_died(code: int) -> str:
    if code in (-signal.SIGSEGV, 0xC0000005):
        return "crashed Python with a segmentation fault"
    if code < 0:
        return f"crashed Python with signal {-code}"
    return f"made Python exit (status {code}) without returning, as os._exit does"


def where(attempt: Attempt, cells: Mapping[str, Cell]) -> str:
    """The learner's own lines: where it raised, or where it spent its time."""
    reply = attempt.reply
    if reply.error:
        heading, places = "It happened here:", list(dict.fromkeys(reply.error.stack))[-5:]
    elif attempt.rescanned:
        heading, places = "It happened here:", [Counter(reply.scans).most_common()[0][0]]
    else:
        ranked = busiest_places(reply.samples)
        places = [place for place, times in ranked[:3] if times * 5 >= ranked[0][1]]
        heading = "Most of the time went here:" if reply.ending == "time" else "It was here:"
    lines = [f"  {quote(place, cells)}" for place in places]
    return "\n".join([heading, *lines]) if lines else ""


def quote(place: Place, cells: Mapping[str, Cell]) -> str:
    code = clip(cells[place.label].line(place.line), 160)
    return one_line(f"{place.label}, line {place.line}:  {code}")


def prints(attempt: Attempt) -> str:
    lines = printable(attempt.reply.printed).splitlines()
    shown = [f"  {clip(line, 200)}" for line in lines[:15]] + ["  …"] * (len(lines) > 15)
    return "\n".join(["Your code printed:", *shown]) if shown else ""


def general_advice(attempt: Attempt) -> str:
    """What can be said when no mistake has been recognised."""
    if attempt.reply.error:
        return _about_error(attempt.reply.error)
    if attempt.rescanned:
        return (
            "Each pass reads every word, even when set(...) or a comprehension hides the loop, so "
            "a list ten times as long takes a hundred times the work. Build what you need once, "
            "before the search."
        )
    if attempt.reply.ending == "waiting":
        return "A search has nothing to wait for. Remove any sleep, or get() on an empty queue."
    if attempt.stopped and not attempt.case.about:
        return "An input this small takes no time. What should end this loop, and why doesn't it?"
    if attempt.stopped:
        return "Look for work that is repeated, or that grows with the size of the whole input."
    return ""


def _about_error(error: Raised) -> str:
    if _PYTHON_2_NAMES.search(error.text):
        return PYTHON_2
    return {
        "ModuleNotFoundError": "Submissions get the standard library only.",
        "RecursionError": "The recursion goes too deep, or never ends. Breadth-first search "
        "needs none: a loop and a queue will do.",
        "EOFError": "Nobody types during a check: use the arguments instead of input().",
        "SystemExit": "Give the answer with `return`, not by exiting.",
        "PermissionError": "Checks run without the network, other programs or your files.",
        "NotImplementedError": "This relies on a function that has not been written yet.",
    }.get(error.type, "")
