"""Each promise of the isolation, tried against files and listeners that the test sets up.

Every attempt runs twice: it must have no effect in the engine, and have one in ordinary Python.
"""

import os
import signal
import socket
import subprocess
import sys
import textwrap

import pytest

from grader.checking.plan import Plan
from grader.checking.worker import Worker
from grader.course import PACKAGE
from helpers import COURSE, encoded, linux_only, solution

pytestmark = linux_only


@pytest.fixture(scope="module")
def worker():
    with Worker(Plan(COURSE, ("levels",), explain=False, stop_early=True)) as worker:
        yield worker


def succeeds(worker, attempt):
    """Does the statement run inside a submission without an error?"""
    code = f"import os, socket\ndef levels(a, b):\n{textwrap.indent(attempt, '    ')}\n    return 1"
    feedback = worker.grade("", encoded({"a.py": code})).steps[0].checks[0].feedback
    assert feedback.outcome in ("wrong", "error"), feedback.message
    return feedback.outcome == "wrong"


def succeeds_outside(attempt, folder=None):
    return not subprocess.call([sys.executable, "-c", f"import os, socket\n{attempt}"], cwd=folder)


def only_outside(worker, attempt):
    return not succeeds(worker, attempt) and succeeds_outside(attempt)


@pytest.mark.parametrize(
    "attempt",
    [
        "open(FILE, 'a').write('x')",
        "open(FOLDER + '/new', 'w')",
        "os.close(os.open(FILE, os.O_RDONLY | os.O_TRUNC))",
        "import _io; _io.open(FILE, 'w')",
        "os.truncate(FILE, 0)",
        "os.remove(FILE)",
        "os.rename(FILE, FILE + '2')",
        "os.link(FILE, 'mine')",
        "os.chmod(FILE, 0o777)",
        "os.utime(FILE, (0, 0))",
    ],
)
def test_no_file_can_be_changed(worker, tmp_path, attempt):
    def state():
        return {path: (tuple(path.stat())[:7], path.stat().st_mtime) for path in tmp_path.iterdir()}

    (tmp_path / "seed.json").write_text("secret")
    attempt = attempt.replace("FILE", repr(str(tmp_path / "seed.json")))
    attempt, before = attempt.replace("FOLDER", repr(str(tmp_path))), state()
    succeeds(worker, attempt)
    assert state() == before
    assert succeeds_outside(attempt, tmp_path) and state() != before


@pytest.mark.parametrize(
    "folder", [COURSE.root / "solutions", COURSE.root / "tests/hidden", PACKAGE]
)
@pytest.mark.parametrize("how", ["open({}).read()", "os.open({}, 0)", "os.stat({})"])
def test_no_file_can_be_read(worker, folder, how):
    assert only_outside(worker, how.format(repr(str(next(folder.glob("*.py"))))))
    assert only_outside(worker, f"os.listdir({str(folder)!r})")


@pytest.fixture
def bystander():
    """A process of the test's own that stands in for the grader."""
    command = [sys.executable, "-c", "import time; time.sleep(600)"]
    with subprocess.Popen(command, env={"SECRET": "x"}) as process:
        yield process
        process.kill()


def test_environment(worker, bystander):
    assert only_outside(worker, f"open('/proc/{bystander.pid}/environ').read()")
    assert only_outside(worker, "os.environ['PATH']")


def test_signals(worker, bystander):
    assert only_outside(worker, f"os.kill({bystander.pid}, {signal.SIGTERM.value})")
    assert bystander.wait(timeout=10) == -signal.SIGTERM


@pytest.mark.parametrize("kind", ["tcp", "udp", "unix"])
def test_network(worker, kind):
    family = "AF_UNIX" if kind == "unix" else "AF_INET"
    style = "SOCK_STREAM" if kind == "tcp" else "SOCK_DGRAM"
    with socket.socket(getattr(socket, family), getattr(socket, style)) as listener:
        listener.bind(f"\0ladder-test-{os.getpid()}" if kind == "unix" else ("127.0.0.1", 0))
        if kind == "tcp":
            listener.listen()
        attempt = f"s = socket.socket(socket.{family}, socket.{style})"
        attempt += f"; s.connect({listener.getsockname()!r}); s.send(b'hi')"
        assert only_outside(worker, attempt)
        listener.settimeout(10)
        assert (listener.accept()[0] if kind == "tcp" else listener).recv(9) == b"hi"


@pytest.mark.parametrize(
    "attempt", ["os.fork() or os._exit(0)", "import subprocess; subprocess.run(['true'])"]
)
def test_no_new_process(worker, attempt):
    assert only_outside(worker, attempt)


def test_files_in_memory_work_and_pass_nothing_on(worker):
    assert succeeds(worker, "open('notes', 'w').write('x'); assert open('notes').read() == 'x'")
    assert not succeeds(worker, "open('notes')")


def test_one_submission_cannot_change_the_next(worker):
    vandal = "import builtins, json\nbuiltins.len = json.dumps = None\ndef levels(a, b): return 1"
    assert worker.grade("", encoded({"a.py": vandal})).score == 0
    assert worker.grade("", encoded({"a.py": solution(2)})).score == 20
