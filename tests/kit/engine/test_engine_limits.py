"""A limit of the engine or of the machine is said to be one, and never passes for a mistake."""

import os
import subprocess

import pytest

from grader.checking.plan import Plan
from grader.checking.worker import Worker
from grader.classroom.reports.review import review_items
from grader.classroom.results_file import result_to_json
from grader.engine.call import SECOND, Call, Limit
from grader.engine.refusals import ENGINE_LIMIT
from grader.engine.runner import COSTLY, Runner
from grader.submission.answers import Submission
from grader.submission.program import program_of
from grader.submission.reading import MAX_CELLS, MAX_STATEMENTS, read_sources
from helpers import (
    COURSE,
    LADDER,
    encoded,
    ladder,
    linux_only,
    notebook,
    results_in,
    solution,
    thorough_only,
    write_files,
)

IMPORTS = "import collections, functools, itertools, multiprocessing, os, signal, subprocess, sys\n"
CALL, LIMIT = Call(("a", lambda word: [])), Limit(SECOND, 100)


def starting_with(statement, top=""):
    """Step 2, which is right once this statement has run."""
    return top + solution(2).replace("    found = []", f"    {statement}\n    found = []")


def runner_of(code):
    submission = Submission(COURSE, encoded({"a.py": code}))
    return Runner(program_of(submission, submission.answers["levels"]), {})


@pytest.fixture(scope="module")
def graded():
    with Worker(Plan(COURSE, ("levels",), "s")) as worker:
        yield lambda code: worker.grade("", encoded({"a.py": code}))


@pytest.mark.parametrize(
    "statement",
    [
        "os.system('cls' if os.name == 'nt' else 'clear')",
        "subprocess.run(['clear'], check=True); subprocess.check_call('clear', shell=True)",
        "signal.signal(signal.SIGALRM, print); signal.alarm(5)",
        "collections.deque(maxlen=10**10); collections.deque([], 1 << 40)",
        "functools.lru_cache(maxsize=10**10)(abs); functools.lru_cache(abs)",
        "assert list(collections.deque('abc', maxlen=1 + 1)) == ['b', 'c']",
    ],
)
def test_what_is_harmless_works(statement):
    assert runner_of(starting_with(statement, IMPORTS)).run(CALL, LIMIT).value == [["a"]]


@pytest.mark.parametrize(
    "statement",
    [
        "os.system('ls')",
        "os.getlogin()",
        "multiprocessing.Queue()",
        "len(range(10**10))",
        "itertools.islice('a', 10**10)",
        "open('words.txt')",
        "import socket; socket.socket()",
        "import ctypes",
    ],
)
def test_a_refusal_is_told_to_the_student_and_flagged(graded, statement):
    result = graded(starting_with(statement, IMPORTS))
    assert ENGINE_LIMIT in result.steps[0].failures[0].feedback.message
    [doubt] = review_items(result)
    assert ENGINE_LIMIT in doubt.flag.cause and doubt.at_stake == 20 - result.score > 0


def test_a_refusal_at_the_top_level_is_flagged_if_a_check_raises(graded):
    top = "MANY = len(range(10**10))\n"
    assert not review_items(graded(top + solution(2)))
    [doubt] = review_items(graded(starting_with("start == 'hit' and MANY", top)))
    assert ENGINE_LIMIT in doubt.flag.cause


@pytest.mark.parametrize("statement", ["os.sytem('clear')", "[][10**10]", "int('a')"])
def test_a_mistake_is_not_blamed_on_the_engine(graded, statement):
    result = graded(starting_with(statement, IMPORTS))
    assert result.score == 16 and ENGINE_LIMIT not in str(result_to_json(result))


@pytest.mark.parametrize(
    "failing",
    [
        "kept = []\nwhile True: kept.append(bytearray(10**7))\n",
        "assert sum(range(10**6)) == 0\n" * 4,
    ],
    ids=["memory", "work"],
)
def test_a_costly_statement_that_fails_is_not_run_again(failing):
    runner = runner_of(starting_with("assert NEEDED", f"{failing}NEEDED = len('a')\n"))
    assert runner.run(CALL, LIMIT).value == [["a"]]
    runner.reset()
    spent = runner.loading_cost
    assert runner.run(CALL, LIMIT).value == [["a"]]
    assert runner.loading_cost - spent < COSTLY / 100
    assert all("Error" in one.why for one in runner.skipped.values()) and runner.skipped


def test_every_build_has_the_same_hash_secret():
    code = "def levels(start, neighbours): return [hash('cat'), list({'a', 'b', 'c', 'd'})]"
    assert runner_of(code).run(CALL, LIMIT).value == [405875055, ["a", "c", "b", "d"]]


def test_a_pasted_method_is_recorded_with_only_its_own_attributes():
    code = "def levels(self, start, neighbours):\n    self.seen = [start]\n    return []"
    self = runner_of(code).record(CALL, LIMIT, 100).steps[-1].variables["self"]
    assert [name for name, _ in self.items] == ["seen"]


@pytest.mark.parametrize(
    ("name", "text", "limit"),
    [
        ("b.ipynb", notebook(*["x = 1"] * MAX_CELLS), "1,000 cells"),
        ("b.md", "```\ndef f(): pass\n```\n" * MAX_CELLS, "1,000 cells"),
        ("b.py", "x\n" * MAX_STATEMENTS, "3,000 top-level statements"),
    ],
    ids=["notebook", "Markdown", "script"],
)
def test_a_file_past_a_limit_is_named_and_spares_the_others(name, text, limit):
    sources, problems = read_sources(encoded({"a.py": solution(2), name: text}))
    assert [source.name for source in sources] == ["a.py"] and limit in problems[name]


def test_a_cell_with_many_magics_is_read():
    cell = "!pip install x\nfiles = !ls\n%time 1\nlen?\n" * 200 + solution(2)
    assert runner_of(cell).run(CALL, LIMIT).value == [["a"]]


def grade_under_ulimit(folder, kilobytes):
    shell = ["sh", "-c", f'ulimit -v {kilobytes} && exec "$@"', "sh"]
    command = [*shell, *LADDER, "grade", "a.py", "--steps", "2", "--seed", "s"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@thorough_only
@linux_only
def test_little_address_space_changes_no_count(tmp_path):
    code = starting_with("start == 'hit' and bytearray(400 * 2**20)")
    write_files(tmp_path, {"free/a.py": code, "limited/a.py": code})
    for folder, limit in (("free", "$(ulimit -Hv)"), ("limited", 3_000_000)):
        done = grade_under_ulimit(tmp_path / folder, limit)
        assert done.returncode == 0, done.stderr
    free, limited = (results_in(tmp_path / name / "results")["a"] for name in ("free", "limited"))
    assert free["steps"] == limited["steps"] and free["score"] > 0


@linux_only
def test_too_little_address_space_is_an_error_and_no_mark(tmp_path):
    write_files(tmp_path, {"a.py": solution(2)})
    done = grade_under_ulimit(tmp_path, 1_000_000)
    assert done.returncode == 2 and "ulimit -v" in done.stderr and "Traceback" not in done.stderr
    assert not (tmp_path / "results" / "grades.csv").exists()


def test_a_platform_without_wasmtime_is_told_so(tmp_path, workspace):
    write_files(
        tmp_path, {"a.py": solution(2), "broken/wasmtime.py": "raise OSError('no library')"}
    )
    path = os.pathsep.join([str(tmp_path / "broken"), os.environ.get("PYTHONPATH", "")])
    for folder, command in ((workspace, ["check", "2"]), (tmp_path, ["grade", "a.py"])):
        assert "does not load" in ladder(*command, cwd=folder, expect=2, PYTHONPATH=path)
    assert not (tmp_path / "results" / "grades.csv").exists()
