"""Code that hangs, crashes or cheats costs only the checks that it breaks."""

import os
import textwrap

import pytest

from grader.grading.plan import Plan
from grader.grading.worker import Worker
from helpers import descendants, encoded, flat, solution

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
    "segfault": ("import ctypes; ctypes.string_at(0)", "crashed", "segmentation fault"),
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
    "the oracle": ("import grader.checks.oracle", "error", "standard library only"),
    "sys.exit": ("import sys; sys.exit(0)", "error", "SystemExit"),
    "input": ("input()", "error", "input()"),
    "endless generator": ("import itertools; return itertools.repeat('a')", "wrong", "million"),
    "noise on the line": (
        "import os\nfor fd in range(20):\n  try: os.write(fd, b'[1]\\n')\n  except OSError: pass",
        "crashed",
        "damaged",
    ),
}


def misbehaving(deed):
    """Step 2, right but for one public case."""
    body = textwrap.indent(deed, " " * 8)
    return solution(2).replace("    found = []", f"    if start == 'hit':\n{body}\n    found = []")


@pytest.fixture(scope="module", params=["forked", "portable"])
def worker(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LADDER_PORTABLE", "1" if request.param == "portable" else "")
        started = Worker(Plan(("levels",)))
    with started:
        yield started


@pytest.mark.parametrize(("deed", "outcome", "words"), MISDEEDS.values(), ids=MISDEEDS)
def test_misdeed_costs_one_check(worker, deed, outcome, words):
    worker.call("protections")
    before = len(descendants(os.getpid()))  # One is a clean child, which is replaced when used.
    [result] = worker.grade("", encoded({"answer.py": misbehaving(deed)})).steps
    [failure] = result.failures
    assert failure.name == "Children of one word share a level"
    assert failure.feedback.outcome == outcome
    assert words in flat(failure.feedback.message)
    assert len(descendants(os.getpid())) == before


def test_a_timeout_names_the_line(worker):
    code = misbehaving("while True:\n  start = start[::-1]")
    [result] = worker.grade("", encoded({"answer.py": code})).steps
    assert "Most of the time went here:\n  answer.py, line" in result.failures[0].feedback.message


TOP_LEVEL = {
    "name = input()": "called input()",
    "import sys; sys.exit(1)": "called sys.exit()",
    "exit()": "called sys.exit()",
    "assert 1 == 2": "raised AssertionError",
    "while True: pass": "did not end",
    "import time; time.sleep(999)": "kept waiting",
    "import os; os._exit(0)": "crashed",
    "import numpy": "standard library only",
    "return 1": "SyntaxError",
}


@pytest.mark.parametrize(("statement", "cause"), TOP_LEVEL.items())
def test_top_level_trouble_costs_nothing(worker, statement, cause):
    result = worker.grade("", encoded({"answer.py": f"# mine\n{statement}\n{solution(2)}"}))
    assert result.score == 20
    [note] = result.notes
    assert "answer.py, line 2 was skipped" in note and cause in note


def test_many_endless_statements_cost_nothing(check):
    result, notes = check(solution(2) + "while True: pass\n" * 30, step=2)
    assert result.passed and "did not end" in notes[0]


def test_an_exhausted_budget_leaves_checks_not_run_and_spares_the_next_step():
    dawdle = "    import time; time.sleep(0.2)\n    found = []"
    files = {"a.py": solution(2).replace("    found = []", dawdle), "b.py": solution(1)}
    with Worker(Plan(("levels", "neighbours"), time_multiplier=0.01)) as worker:
        first, second = worker.grade("", encoded(files)).steps
    assert "not-run" in {check.feedback.outcome for check in first.checks}
    assert second.checks[0].passed


def test_hanging_everywhere_is_a_timeout_everywhere(grade):
    result, _ = grade("def levels(start, neighbours):\n    while True: pass", step=2)
    assert {check.feedback.outcome for check in result.checks} == {"timeout"}
