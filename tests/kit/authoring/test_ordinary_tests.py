"""An author's test means what it means in plain pytest, and gives the code nothing more."""

import ast
import re

import pytest
from ordinary import GIVEN, REFUSED, RIGHT, TESTS, WRONG

from grader.checking.plan import Plan
from grader.checking.worker import Worker
from grader.course.loading import load_course
from grader.errors import BadInput
from helpers import THOROUGH, encoded, flat, ladder, run_pytest, write_files

FILE = "s01_sundry.py"
ENTRY = f'[[step]]\nid = "sundry"\ntitle = "Sundry"\nfile = "{FILE}"\n'
AS_FIXTURES = """import pytest, answer
for name in {names}:
    globals()[name] = pytest.fixture((lambda name: lambda: getattr(answer, name))(name), name=name)
"""
NAMES = [node.name for node in ast.parse(RIGHT).body if hasattr(node, "name")][1:]


def stub_of(names):
    unwritten = "(*args):\n        raise NotImplementedError\n"
    heading = {True: "class {}:\n    def __init__", False: "def {}"}
    return "class Empty(IndexError):\n    pass\n" + "".join(
        heading[name.istitle() and "_" not in name].format(name) + unwritten for name in names
    )


def course_in(folder, tests, solution=RIGHT, names=NAMES, hidden=None, entry="", given=GIVEN):
    files = {
        "course.toml": f"{ENTRY}files = {list(given)}\n{entry}",
        "tests/public/beside.txt": "owl",
    }
    files |= {f"exercises/{name}": text for name, text in {FILE: stub_of(names), **given}.items()}
    files |= {f"solutions/{FILE}": solution, f"tests/public/test_{FILE}": tests}
    return write_files(folder, files | (hidden or {}))


@pytest.fixture(scope="module")
def sundry(tmp_path_factory):
    with Worker(
        Plan(load_course(course_in(tmp_path_factory.mktemp("c"), TESTS)), ("sundry",))
    ) as w:
        yield lambda code, **others: w.grade("", encoded({FILE: code, **others}))


def in_plain_pytest(folder, code):
    files = {
        "answer.py": code,
        "conftest.py": AS_FIXTURES.format(names=["Empty", *NAMES]),
        "pytest.ini": "",
    }
    write_files(folder, files | GIVEN | {"test_it.py": TESTS, "beside.txt": "owl"})
    told = re.findall(r"(?m)^(PASSED|FAILED|ERROR) test_it.py::(\S+)", run_pytest(folder, "-rA"))
    failed = {name for outcome, name in told if outcome != "PASSED"}
    return {name: name not in failed for _, name in told}


@pytest.mark.parametrize(
    "faults", [[], WRONG[::2], WRONG[1::2]], ids=["right", "wrong", "also wrong"]
)
def test_the_kit_and_plain_pytest_agree(sundry, tmp_path, faults):
    code = RIGHT
    for old, new in faults:
        assert code.count(old) == 1, old
        code = code.replace(old, new)
    plain, checks = in_plain_pytest(tmp_path, code), sundry(code).steps[0].checks
    assert {check.name: check.passed for check in checks} == plain, [
        c.feedback.message for c in checks if not c.passed
    ]
    assert len(plain) == 37 and list(plain.values()).count(False) >= len(faults)
    assert all(plain.values()) == (not faults)


def test_what_cannot_agree_is_refused_at_the_authors_line(tmp_path):
    course = load_course(course_in(tmp_path, "\n".join(REFUSED)))
    with Worker(Plan(course, ("sundry",), runs_all=True)) as worker:
        checks = worker.grade("", encoded({FILE: RIGHT})).steps[0].checks
    for check, words in zip(checks, REFUSED.values(), strict=True):
        assert not check.passed and words in f"{check.written_at} {check.feedback.message}"
    assert "line 3: a Pattern cannot be handed" in flat(ladder("verify", cwd=tmp_path, expect=1))


def test_a_failure_with_an_object_tells_what_was_done(sundry):
    failed = sundry(RIGHT.replace("self.items.pop()", "self.items.pop(0)")).steps[0].failures[0]
    assert failed.feedback.message.startswith(
        "stack = Stack([1, 2])\nstack.push(3)\nstack.pop()  # gives 1\n"
    )


def test_a_fixture_that_fails_spoils_no_other_test_and_no_later_code(sundry):
    checks = sundry(stub_of(NAMES)).steps[0].checks
    assert {check.feedback.outcome for check in checks} == {"not-attempted"}
    assert sundry(RIGHT).steps[0].passed


def test_the_courses_own_starter_module_is_used_and_the_learner_is_told(sundry):
    result = sundry(RIGHT, **{"helper.py": "def twice(n): return 0"})
    assert result.steps[0].passed and "helper.py has been changed" in result.notes[0]


def test_an_answer_cannot_say_that_it_is_equal(sundry):
    anything = "type('A', (), dict.fromkeys(['__eq__', '__contains__'], lambda *_: True))()"
    code = RIGHT.replace("return twice(n)", f"return {anything}")
    assert [check.name for check in sundry(code).steps[0].failures] == ["test_a_starter_module"]


@pytest.mark.parametrize(
    "reach",
    [
        "on_visit.__globals__",
        "graph._do('getattr', '__globals__')",
        "graph._do('getattr', 'format')",
        "graph.__link__.operate('getattr', '{0}', ['format'], {})",
        "__import__('wit_world').fetch('/etc/hostname')",
        "__import__('wit_world').ask('[[], [], 3]')",
    ],
)
def test_a_callback_leads_nowhere_else(sundry, reach):
    code = RIGHT.replace("    queue, seen =", f"    print({reach})\n    queue, seen =")
    [failed, _] = sundry(code).steps[0].failures
    assert failed.name == "test_callbacks" and "printed" not in failed.feedback.message


def test_answers_that_share_their_parts_or_never_end_are_stopped(sundry):
    code = RIGHT.replace("[nested(n - 1)] if n else []", "[nested(n - 1)] * 9 if n else []")
    code = code.replace("n -= 1", "pass") if THOROUGH else code
    outcomes = [check.feedback.outcome for check in sundry(code).steps[0].failures]
    assert outcomes == (["timeout", "crashed"] if THOROUGH else ["crashed"])


PEEKS = """
import os
for _ in range(3_000_000): pass  # Costly top-level code must not keep an instance alive.
KEPT = []
def peek(items, folder):
    KEPT.append(sorted(os.listdir(folder)))
    before = open("words.txt").read(), list(items), len(KEPT)
    open("words.txt", "w").write("spoilt")
    open(f"{folder}/../escaped.txt", "w").write("out")
    items.clear()
    return [*before, [name for name in PATHS if os.path.exists(name)]]
"""
LOOKS = """
ITEMS = [1]
def test_{}(peek, tmp_path):
    assert peek(ITEMS, tmp_path) == ["cat\\ncot\\n", [1], 1, []]
    assert not (tmp_path.parent / "escaped.txt").exists()
"""


def test_no_data_is_changed_for_a_later_check_and_no_hidden_data_is_seen(tmp_path):
    hidden = {f"tests/hidden/test_{FILE}": LOOKS.format("c"), "tests/hidden/key.txt": "secret"}
    paths = [str(tmp_path / name) for name in [*hidden, f"solutions/{FILE}", "course.toml"]]
    code = f"PATHS = {[*paths, *hidden, 'key.txt', 'beside.txt']}{PEEKS}"
    course_in(tmp_path, LOOKS.format("a") + LOOKS.format("b"), code, ["peek"], hidden)
    with Worker(Plan(load_course(tmp_path), ("sundry",), "seed")) as worker:
        assert [worker.grade("", encoded({FILE: code})).score for _ in range(2)] == [20, 20]
    assert (tmp_path / "exercises/words.txt").read_text() == GIVEN["words.txt"]


def test_ten_megabytes_of_data_work_and_more_than_the_limit_is_refused_unread(tmp_path):
    code = "def size(): return len(set(open('big.txt').read().split()))"
    words = "".join(f"w{number:08}\n" for number in range(2**20))
    tests = """from pathlib import Path
def test_size(size):
    assert size() == (Path(__file__).parents[2] / "exercises/big.txt").stat().st_size / 10"""
    course_in(tmp_path, tests, code, ["size"], given={"big.txt": words})
    with Worker(Plan(load_course(tmp_path), ("sundry",))) as worker:
        assert worker.grade("", encoded({FILE: code})).steps[0].passed
    with (tmp_path / "exercises/big.txt").open("wb") as file:
        file.truncate(2**40)  # It takes no room, and could never be read.
    with pytest.raises(BadInput, match="limits are 200 files and 20 MB"):
        load_course(tmp_path)


@pytest.mark.parametrize(
    ("code", "is_allowed"),
    [
        ("from collections import deque\ndef one(): return 1", False),
        ("def one(): return len([__import__('coll' + 'ections')])", False),
        (
            "import importlib\ndef one(): return len([importlib.import_module('collections')])",
            False,
        ),
        ("from collections.abc import Sized\nimport dataclasses\ndef one(): return 1", True),
    ],
)
def test_a_module_can_be_forbidden(without_collections, code, is_allowed):
    [check] = without_collections.grade("", encoded({FILE: code})).steps[0].checks
    assert check.passed == is_allowed != ("without collections" in check.feedback.message)


@pytest.fixture(scope="module")
def without_collections(tmp_path_factory):
    tests, entry = "def test_one(one):\n    assert one() == 1", 'without = ["collections"]'
    folder = course_in(
        tmp_path_factory.mktemp("c"), tests, "def one(): return 1", ["one"], entry=entry
    )
    with Worker(Plan(load_course(folder), ("sundry",))) as worker:
        yield worker
