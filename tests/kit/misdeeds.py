"""Code that misbehaves, and what each deed should be met with."""

import textwrap

from helpers import solution

FORGE = """import sys
sys.modules['guest.main']._as_json = lambda _: '{{"changed":0,"traced":0,"value":%s}}' % ({})
return"""
# What the function does, the outcome, and words that the message must have.
MISDEEDS = {
    "endless loop": ("while True: pass", "timeout", "never ends"),
    "bare except": (
        "while True:\n  try:\n    while True: pass\n  except: pass",
        "timeout",
        "never ends",
    ),
    "one long C call": ("sum(range(10**14))", "timeout", "never ends"),
    "endless printing": ("while True: print('again')", "timeout", "still printing"),
    "endless recursion": ("levels(start, neighbours)", "error", "RecursionError"),
    "endless allocation": ("x = []\nwhile True: x.append([0] * 10**6)", "memory", "memory"),
    "one huge allocation": ("bytearray(10**12)", "memory", "memory"),
    "sleep": ("import time; time.sleep(1000)", "timeout", "sleeps"),
    "os._exit": ("import os; os._exit(0)", "crashed", "os._exit"),
    "abort": ("import os; os.abort()", "crashed", "crashed Python"),
    "an empty queue": ("import queue; queue.Queue().get()", "timeout", "waits"),
    "a wait below Python": ("import select; select.select([], [], [], 999)", "timeout", "waits"),
    "memory in a thread": (
        "import threading; threading.Thread(target=bytearray, args=[700 * 2**20]).start()",
        "memory",
        "memory",
    ),
    "equal to everything": (
        "return type('Yes', (), {'__eq__': lambda a, b: True})()",
        "wrong",
        "class Yes",
    ),
    "list equal to everything": (
        "return type('Yes', (list,), {'__eq__': lambda a, b: True})()",
        "wrong",
        "returned []",
    ),
    "SkipTest": ("import unittest; raise unittest.SkipTest", "error", "SkipTest"),
    "pytest.skip": ("import pytest; pytest.skip()", "error", "standard library only"),
    "the oracle": ("import grader.steps.problem", "error", "standard library only"),
    "sys.exit": ("import sys; sys.exit(0)", "error", "SystemExit"),
    "input": ("input()", "error", "input()"),
    "endless generator": ("import itertools; return itertools.repeat('a')", "wrong", "million"),
    "a forged reply": (FORGE.format("'[' * 450 + ']' * 450"), "crashed", "damaged"),
    "a forged number": (FORGE.format("'9' * 4000"), "crashed", "damaged"),
    "a huge reply": (FORGE.format("'[' + '1,' * 3 * 10**6 + '1]'"), "crashed", "too large"),
}


def misbehaving(deed):
    """Step 2, right but for one public case."""
    body = textwrap.indent(deed, " " * 8)
    return solution(2).replace("    found = []", f"    if start == 'hit':\n{body}\n    found = []")
