"""Code that hangs, crashes or cheats costs only the checks that it breaks."""

import pytest
from misdeeds import MISDEEDS, misbehaving

from grader.checking.plan import Plan
from grader.checking.worker import Worker
from helpers import COURSE, encoded, flat, solution


@pytest.fixture(scope="module")
def worker():
    with Worker(Plan(COURSE, ("levels",))) as worker:
        yield worker


@pytest.fixture(scope="module")
def hasty():
    with Worker(Plan(COURSE, ("levels",), time_multiplier=0.05)) as worker:
        yield worker


@pytest.mark.parametrize(("deed", "outcome", "words"), MISDEEDS.values(), ids=MISDEEDS)
def test_misdeed_costs_one_check(worker, deed, outcome, words):
    [result] = worker.grade("", encoded({"answer.py": misbehaving(deed)})).steps
    [failure] = result.failures
    assert failure.name == "Children of one word share a level"
    assert failure.feedback.outcome == outcome
    assert words in flat(failure.feedback.message)


def test_a_timeout_names_the_line(worker):
    code = misbehaving("while True:\n  start = start[::-1]")
    [result] = worker.grade("", encoded({"answer.py": code})).steps
    assert "answer.py, line 15:  while True:" in result.failures[0].feedback.message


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
def test_top_level_trouble_costs_nothing(hasty, statement, cause):
    result = hasty.grade("", encoded({"answer.py": f"# mine\n{statement}\n{solution(2)}"}))
    assert result.score == 20
    [note] = result.notes
    assert "answer.py, line 2 was skipped" in note and cause in note


def test_many_endless_statements_cost_nothing(hasty):
    result = hasty.grade("", encoded({"a.py": solution(2) + "while True: pass\n" * 30}))
    assert result.score == 20 and "did not end" in result.notes[0]


HUGE_NUMBER = "x = 0x" + "f" * 5000 + "\n"
STRANGE = {
    "a long elif": {"a.py": solution(2) + "if x: pass\n" + "elif x: pass\n" * 1200},
    "a long sum": {"a.py": solution(2) + "x = 1" + " + x" * 5000, "b.py": "x = " + "[" * 5000},
    "huge numbers": {"a.py": solution(2) + HUGE_NUMBER, "b.py": solution(2) + HUGE_NUMBER},
}


@pytest.mark.parametrize("files", STRANGE.values(), ids=STRANGE)
def test_code_that_strains_the_parser_gets_its_mark(worker, files):
    assert worker.grade("", encoded(files)).score == 20


def test_hanging_everywhere_is_a_timeout_everywhere(grade):
    result, _ = grade("def levels(start, neighbours):\n    while True: pass", step=2)
    assert {check.feedback.outcome for check in result.checks} == {"timeout"}
