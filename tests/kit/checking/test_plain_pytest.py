"""Plain `pytest` in a workspace runs the checks that `ladder check` runs."""

import re
import shutil

import pytest

from grader.checking.plan import Plan
from grader.checking.worker import Worker
from grader.course.loading import load_course
from grader.errors import BadInput
from helpers import COURSE, FURTHER, flat, ladder, run_pytest, solution, thorough_only, write_files

FILE = "tests/public/test_s04_word_ladder.py"
DECLARED = f"{FILE}::test_ladder_length_small_puzzles"
DEPTH_FIRST = {"exercises/s04_word_ladder.py": solution(4).replace("popleft()", "pop()")}


def collected(folder, *arguments):
    lines = run_pytest(folder, "--collect-only", *arguments).splitlines()
    return [line for line in lines if "::" in line]


def test_a_depth_first_answer_fails_as_in_ladder_check_and_is_explained_once(workspace):
    write_files(workspace, DEPTH_FIRST)
    report = ladder("check", "4", cwd=workspace, expect=1)
    [passed] = map(int, re.findall(r"(\d+) of \d+ checks", report))
    output = run_pytest(workspace, FILE, "-rN", "-m", "not speed")
    assert f"1 failed, {passed} passed" in output
    message = report.partition("✗")[2].partition("\n")[2].partition("Speed is checked")[0]
    output = run_pytest(workspace, FILE, "-rN")  # Here speed is checked too, and fails alike.
    assert flat(output).count(flat(message)) == 1 and "the same cause" in output
    assert "solutions/" not in output and "grader/" not in output and "traceback" not in output


def test_it_has_as_many_checks_for_each_step(workspace, public_worker):
    tests = collected(workspace)
    for step, result in zip(COURSE.steps, public_worker.grade("", {"a.py": b"x = 1"}).steps):
        assert sum(step.file in test for test in tests) == len(result.checks)


@pytest.mark.parametrize("gone", [FILE, "tests/public", "tests"])
def test_deleting_tests_loses_no_check(workspace, gone):
    whole = collected(workspace)
    shutil.move(workspace / gone, workspace.parent / "gone")
    assert collected(workspace) == whole and DECLARED in whole


@thorough_only
def test_the_usual_ways_to_choose_and_run_tests(workspace):
    write_files(workspace, DEPTH_FIRST)
    assert collected(workspace, DECLARED) == [DECLARED]
    assert collected(workspace / "exercises", "-k", "s04") == collected(workspace, FILE)
    assert "1 failed, 3 passed" in run_pytest(workspace, "-x", FILE)
    assert "1 failed, 4 passed" in run_pytest(workspace, "-n2", "-m", "not speed", FILE)


def test_a_changed_test_runs_beside_the_original(workspace):
    whole = collected(workspace, FILE)
    mine = "def test_no_ladder(ladder_length): pass\ndef test_mine(ladder_length): pass\n"
    write_files(workspace, {FILE: mine})
    added = [f"{FILE}::test_mine", f"{FILE}::test_no_ladder_as_changed"]
    assert sorted(collected(workspace, FILE)) == sorted([*whole, *added])


def test_in_a_clone_it_says_whose_green_it_is():
    output = run_pytest(COURSE.root, "tests/hidden/test_s02_levels.py")
    assert "2 passed" in output and "checked solutions/, not your work" in output


def test_a_seed_brings_the_hidden_twins_in_a_clone(monkeypatch):
    file = "tests/hidden"
    without = collected(COURSE.root, file)
    monkeypatch.setenv("LADDER_SEED", "mine")
    assert set(collected(COURSE.root, file)) > set(without)


def test_rules_that_cannot_be_loaded_are_named(tmp_path):
    course = shutil.copytree(FURTHER.root, tmp_path / "mine")
    write_files(course, {"rules/s01_nearest_target.py": "\ndef broken(:"})
    plan = Plan(load_course(course), (FURTHER.steps[0].id,))
    cause = "rules/s01_nearest_target.py, line 2: SyntaxError"
    with pytest.raises(BadInput, match=cause), Worker(plan) as worker:
        worker.grade("", {})
