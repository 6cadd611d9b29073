"""Works a quiz's keys out again in ordinary Python, with a line tracer and real sets.

It shares no code with the quiz. It reads pickled jobs from its input, and prints those that differ.
"""

import copy
import pickle
import sys
from collections import deque

LABEL = "answer.py"
# LeetCode imports these for its programs.
GIVEN = ["typing", "collections", "string", "itertools", "functools", "heapq", "math", "operator"]
PRELUDE = "\n".join(f"import {name}\nfrom {name} import *" for name in GIVEN)


def loaded(code, names):
    space = {"__name__": "answer"}
    exec(PRELUDE, space)
    exec(compile(code, LABEL, "exec"), space)
    owner = space["Solution"]() if "Solution" in space else None
    found = (space.get(name) or getattr(owner, name, None) for name in names)
    function = next(filter(None, found))
    if not owner and function.__code__.co_varnames[0] == "self":  # Pasted without its class.
        methods = {name: one for name, one in space.items() if type(one) is type(function)}
        return getattr(type("Solution", (), methods)(), function.__name__)
    return function


def plain(value):
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return tuple(map(plain, value))
    if isinstance(value, list | deque) or hasattr(value, "__next__"):
        return list(map(plain, value))
    return set(value) if isinstance(value, set) else value


def traced(function, args, on_line):
    def hook(frame, event, argument):
        if frame.f_code.co_filename == LABEL:
            on_line(frame, event)
            return hook
        return None

    sys.settrace(hook)
    try:
        return plain(function(*copy.deepcopy(args)))
    finally:
        sys.settrace(None)


def held(function, question):
    """A line has finished when its own frame next comes to another line, or ends."""
    line, running, seen = question.places[0].line, set(), []

    def on_line(frame, event):
        if frame.f_code.co_name.startswith("<") or event == "call":
            return
        if frame in running and (frame.f_lineno != line or event == "return"):
            running.remove(frame)
            is_asked = len(seen) + 1 == question.turn
            seen.append(
                is_asked and plain(eval(question.variable, frame.f_globals, frame.f_locals))
            )
        elif event == "line" and frame.f_lineno == line:
            running.add(frame)

    traced(function, question.args, on_line)
    return seen[question.turn - 1]


def agrees(code, names, question):
    own = loaded(code, names)
    if question.kind == "Trace":
        return held(own, question) == question.value
    changed = loaded(question.change.made_in(LABEL, code), names)
    answer, right = (plain(one(*copy.deepcopy(question.args))) for one in (changed, own))
    return answer != right and (question.kind == "Break it" or answer == question.value)


if __name__ == "__main__":
    jobs = pickle.load(sys.stdin.buffer)
    sys.stdout = sys.stderr  # Some of the programs print.
    wrong = [job[2].asks for job in jobs if not agrees(*job)]
    print(wrong, file=sys.__stdout__)
