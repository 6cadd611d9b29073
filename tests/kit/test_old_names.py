"""Programs and courses that were written for an earlier release keep working."""

import ast
import subprocess
import sys
from importlib import import_module

import pytest

from grader.compat import old_names
from helpers import (
    flat,
    ladder,
    results_in,
    solution,
    thorough_only,
    unpack_release,
    write_files,
)

SECOND_RELEASE = "52bce8a"


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    """The second release's files. Its built-in course stands for an author's copy of it."""
    return unpack_release(SECOND_RELEASE, tmp_path_factory.mktemp("old"))


def test_every_new_home_exists():
    for homes in (old_names.IN_THE_PACKAGE | old_names.BESIDE_THE_CHECKS).values():
        assert all(import_module(home) for home in homes if home.startswith("grader."))


def test_a_program_needs_no_other_import_first():
    program = """
from grader.runner.call import *
from grader.checks.rules import SMALL_SECONDS
from grader.checks.evidence import Evidence, OutOfTime
from grader.steps import route_mistakes
from grader.steps.grids import GRID_MISTAKES
import grader.engine.call
assert Each is grader.engine.call.Each and WatchedList([1]) == [1] and SMALL_SECONDS == 0.4
assert not any(m.applies(None) for m in route_mistakes.ROUTE_MISTAKES + GRID_MISTAKES)
assert not hasattr(route_mistakes, "NEVER_EXISTED")
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_all_that_was_published_for_authors_can_be_imported(old):
    files = list(old.glob("grader/steps/[a-z]*.py"))
    for path in files:
        module = import_module(f"grader.steps.{path.stem}")
        for node in ast.parse(path.read_text("utf-8")).body:
            targets = getattr(node, "targets", [node])
            names = [getattr(one, "name", None) or getattr(one, "id", "_") for one in targets]
            assert all(hasattr(module, name) for name in names if name[0] != "_"), (path, names)
    assert len(files) > 10


def test_a_course_in_the_old_style_keeps_its_marks_and_its_own_advice(old, tmp_path):
    """Every step's rules are loaded. Those of step 8 use a method that has gone."""
    right = {f"s{step}.py": solution(step) for step in (2, 4, 8)}
    write_files(tmp_path / "class/right", right)
    no_start = solution(2).replace("def levels", "def whole") + (
        "\ndef levels(start, neighbours):\n    return whole(start, neighbours)[1:]\n"
    )
    depth_first = solution(4).replace("popleft()", "pop()")
    write_files(tmp_path / "class/wrong", {"s2.py": no_start, "s4.py": depth_first})
    ladder("grade", "--class", "class", "--course", old, "--steps", "2,4,8", cwd=tmp_path)
    results = results_in(tmp_path / "results")
    assert results["right"]["score"] == results["right"]["max_score"]
    levels, word_ladder, _ = (step["checks"] for step in results["wrong"]["steps"])
    assert "Level 0 is missing. It holds the start word alone." in flat(levels[0]["message"])
    assert "depth-first" in [check["mistake"] for check in word_ladder]

    ladder("init", "work", "--course", old, cwd=tmp_path)
    assert ladder("check", "all", cwd=tmp_path / "work", expect=1).count("not attempted") == 11


@thorough_only
def test_the_further_course_of_that_release_passes_verify(old):
    assert ladder("verify", "1", "2", "3", "--course", old / "courses/further").count("✓") == 3
