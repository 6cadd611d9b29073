"""Traces programs in plain Python, sharing no code with the recorder. Pickles go in and out."""

import ast
import contextlib
import io
import pickle
import sys
from collections import defaultdict, deque
from collections.abc import Sized

PRELUDE = """from __future__ import annotations
import collections, heapq, string, math, itertools
from collections import *; from string import *; from heapq import *; from itertools import *
from math import inf; from operator import ne
"""


def plain(value):
    if callable(value):
        raise TypeError
    if isinstance(value, dict):
        return {plain(key): plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return frozenset(map(plain, value))
    if isinstance(value, list | tuple | deque):
        return tuple(map(plain, value))
    if not isinstance(value, str | int | float | None):
        raise TypeError
    return value


def histories(code, names, args):
    """The values that each variable of the function takes in turn, or None if it does not end."""
    found, budget, outermost = defaultdict(list), [60_000], []
    tree = ast.parse(code)
    clauses = (n.target for n in ast.walk(tree) if isinstance(n, ast.comprehension))
    inlined = {n.id for target in clauses for n in ast.walk(target) if isinstance(n, ast.Name)}

    def note(frame, event, argument):
        budget[0] -= 1 + sum(len(v) for v in frame.f_locals.values() if isinstance(v, Sized)) // 5
        if budget[0] < 0:
            raise TimeoutError
        if frame.f_code.co_name.startswith("<"):
            return None
        outermost[:] = outermost or [frame]
        for name, value in outermost[0].f_locals.items():
            with contextlib.suppress(TypeError):
                if name not in inlined and found[name][-1:] != [plain(value)]:
                    found[name].append(plain(value))
        return note

    space = {}
    exec(PRELUDE + code, space)
    owner = vars(space["Solution"]) if "Solution" in space else space
    function = next(owner[name] for name in names if name in owner)
    takes_self = function.__code__.co_varnames[0] == "self"
    args = [space.get("Solution", object)(), *args] if takes_self else args
    sys.settrace(note)
    try:
        function(*args)
    except Exception:
        return None
    finally:
        sys.settrace(None)
    return {name: values for name, values in found.items() if values}


if __name__ == "__main__":
    jobs = pickle.load(sys.stdin.buffer)
    with contextlib.redirect_stdout(io.StringIO()):
        results = [histories(*pickle.loads(job)) for job in jobs]
    pickle.dump(results, sys.stdout.buffer)
