"""What the kit's tests share."""

import io
import json
import os
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import nbformat
import psutil
import pytest
from forks import run_python
from nbformat.v4 import new_code_cell, new_notebook

from grader.calls.limits import Limits
from grader.calls.under_test import SubmissionUnderTest
from grader.classroom.results_file import result_from_json, result_to_json
from grader.course.loading import load_course
from grader.results import SubmissionResult
from grader.submission.answers import Submission

COURSE = load_course()
FURTHER = load_course(COURSE.root / "courses" / "further")
# Without it, the costliest tests take a sample or are skipped, to save time.
THOROUGH = bool(os.environ.get("LADDER_THOROUGH"))
MAIN = "from grader.__main__ import main; main()"
LADDER = [sys.executable, "-m", "grader"]
thorough_only = pytest.mark.skipif(not THOROUGH, reason="needs LADDER_THOROUGH=1")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")


def ladder(*arguments, expect=0, **options):
    """Run the real command, and return what it printed. The options are those of `run_python`."""
    status, output = run_python(MAIN, *map(str, arguments), **options)
    assert status == expect, output
    assert "Traceback" not in output, output
    return output


def run_pytest(folder, *arguments):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *arguments]
    # As on a learner's machine: under CI, pytest repeats each message whole in its summary.
    env = {k: v for k, v in os.environ.items() if k not in ("CI", "BUILD_NUMBER", "PYTEST_ADDOPTS")}
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, env=env)
    assert "Traceback" not in done.stderr, done.stderr
    return done.stdout


def stride(usual):
    """The gap between the items tested, where all would overrun CI. LADDER_STRIDE=1 tests all."""
    return int(os.environ.get("LADDER_STRIDE", usual))


def flat(text):
    """Text without its line wrapping."""
    return " ".join(text.split())


def solution(step):
    return COURSE.find(step).solutions()[0].read_text("utf-8")


def stub(step):
    return COURSE.find(step).stub.read_text("utf-8")


def notebook(*cells):
    return nbformat.writes(new_notebook(cells=list(map(new_code_cell, cells))))


def encoded(files):
    return {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}


def write_files(folder, files):
    for name, data in encoded(files).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def results_in(folder):
    document = json.loads(Path(folder, "results.json").read_text("utf-8"))
    return {entry["id"]: entry for entry in document["submissions"]}


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return value


def descendants(pid):
    return psutil.Process(pid).children(recursive=True)


def all_ended(processes):
    def ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return wait_for(lambda: all(map(ended, processes)), seconds=20)


def under_test_of(code):
    return SubmissionUnderTest(
        Submission(COURSE, encoded({"answer.py": code})), Limits(COURSE.limits())
    )


def unpack_release(commit, folder):
    """Put an earlier release's files in the folder. Outside CI, a copy without history skips."""
    command = ["git", "archive", "--format=zip", commit]
    archive = subprocess.run(command, cwd=COURSE.root, capture_output=True)
    if archive.returncode and not os.environ.get("CI"):
        pytest.skip("needs the repository's history")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    return folder


def as_stored(step):
    """The text that results.json would have for a step's result."""
    return json.dumps(result_to_json(SubmissionResult("", "graded", step.max_score, (step,))))


def read_back(step):
    return result_from_json(json.loads(as_stored(step))).steps[0]
