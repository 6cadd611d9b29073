"""An assignment's folder after a killed run, a damaged file or a move."""

import csv
import json
import shutil
import subprocess
import sys
from itertools import count

import pytest
from forks import run_python

from classes import RIGHT, WRONG
from grader.classroom.exporting import opened
from helpers import flat, ladder, posix_only, results_in, thorough_only, write_files

GRADE = "grade", "--class", "class", "--jobs", "1"
# The real command, but for one function of the system's.
KILLED = """
import itertools, os, signal, sys
from grader.__main__ import main
writes, last = itertools.count(), int(sys.argv.pop(1))
def hook(event, arguments):
    is_write = event == "os.rename" or event == "os.remove" and os.path.exists(arguments[0])
    if is_write and str(arguments[0]).startswith("results") and next(writes) == last:
        os.kill(os.getpid(), signal.SIGKILL)
sys.addaudithook(hook)
main()
"""
LOCKLESS = """
import errno, fcntl
from grader.__main__ import main
def flock(*arguments):
    raise OSError(errno.ENOLCK, "No locks available")
fcntl.flock = flock
main()
"""


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    home = tmp_path_factory.mktemp("term")
    settings = "steps = 2\nseed = 's'\nextra_checks = 'x'\nlate_penalty = 0.5"
    work = {"class/a_11_21_a.py": RIGHT, "class/b_LATE_12_22_a.py": WRONG}
    write_files(home, work | {"s.toml": settings, "x/test_a.py": "def test_a(levels): pass"})
    ladder(*GRADE, "--config", "s.toml", cwd=home)
    return home


@pytest.fixture
def home(graded, tmp_path):
    return shutil.copytree(graded, tmp_path / "term")


def agreed_marks(out):
    marks = {id: entry["score"] for id, entry in results_in(out).items()}
    rows = csv.DictReader((out / "grades.csv").read_text("utf-8").splitlines())
    assert {row["id"]: float(row["total"]) for row in rows} == marks
    for id, mark in marks.items():
        assert f"{mark} of 20" in (out / f"feedback/{id}.html").read_text("utf-8")
    return marks


@posix_only
@pytest.mark.parametrize("command", ["grade", "regrade", "export"])
@thorough_only
def test_killed_before_each_write(home, tmp_path, command):
    arguments, allowed = (*GRADE, "--config", "s.toml"), []
    if command == "grade":
        shutil.move(home / "results/saved", tmp_path / "saved")
        shutil.rmtree(home / "results")
        shutil.copytree(tmp_path / "saved", home / "results/saved")
    else:
        write_files(home, {"results/adjustments.csv": "id,add\n11,-3\n"})
        allowed.append(agreed_marks(home / "results") | {"a_11": 17})
        write_files(home, {"class/b_LATE_12_22_a.py": RIGHT})
        arguments = ("export", "canvas", "results") if command == "export" else arguments
    whole = shutil.copytree(home, tmp_path / "whole")
    ladder(*arguments, cwd=whole)
    allowed.append(agreed_marks(whole / "results"))
    for write in count():
        trial = shutil.copytree(home, tmp_path / str(write))
        if not (status := run_python(KILLED, str(write), *arguments, cwd=trial)[0]):
            break
        assert status == -9
        if command == "grade":  # Once anything is written, the settings need not be given again.
            ladder(*(GRADE if write else arguments), cwd=trial)
        else:
            opened(trial / "results")
            assert (trial / "results/adjustments.csv").read_text() == "id,add\n11,-3\n"
        assert agreed_marks(trial / "results") in allowed
        assert json.loads((trial / "results/seed.json").read_text())["seed"] == "s"
        assert len(list(trial.glob("results/code/*/a.py"))) == 2
    assert write >= 10


def test_damaged_files_are_mended_by_grading(home):
    before = results_in(home / "results")
    for path in [*home.glob("results/handins/*"), home / "results/results.json"]:
        path.write_bytes(path.read_bytes()[:100])
    memory = json.loads((home / "results/assignment.json").read_text()) | {"worksheet": None}
    write_files(home, {"results/assignment.json": json.dumps(memory)})
    write_files(home, {"results/adjustments (conflicted copy).csv": "id,add\n11,1"})
    told = flat(ladder(*GRADE, cwd=home))
    assert "from a spare copy" in told and "(conflicted copy).csv is not read" in told
    ladder("grade", cwd=home)
    assert results_in(home / "results") == before


def test_the_folders_own_settings(home):
    path = home / "results/settings/settings.toml"
    path.write_text(path.read_text().replace("late_penalty = 0.5", "late_penalty = 0"))
    assert "(the settings)" in flat(ladder("grade", cwd=home))
    path.write_text("")
    assert "names no steps" in flat(ladder("grade", cwd=home, expect=2))


def test_a_copy_reads_its_own_extra_checks(home):
    write_files(home, {"x/test_a.py": "def test_b(levels): pass"})
    assert "extra checks have changed" in flat(ladder("grade", cwd=home))


@posix_only
def test_a_drive_without_locks(home):
    command = [sys.executable, "-c", LOCKLESS, "export", "junit", "results"]
    done = subprocess.run(command, cwd=home, capture_output=True, text=True)
    assert done.returncode == 0 and "cannot lock files" in flat(done.stderr), done.stderr
