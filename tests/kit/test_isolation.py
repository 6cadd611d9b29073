"""Each promise of the isolation, tried against files and listeners that the test sets up.

Every attempt runs twice: it must succeed with the protection off, and fail with it on.
"""

import os
import signal
import socket
import subprocess
import sys
import textwrap

import pytest

from grader import course
from grader.grading.plan import Plan
from grader.grading.worker import Worker
from grader.runner.launcher import PROTECTIONS, Isolation
from helpers import encoded, linux_only, solution

pytestmark = linux_only


@pytest.fixture(scope="module")
def workers():
    with (
        Worker(
            Plan(("levels",), explain=False, stop_early=True, isolation=Isolation(guards=()))
        ) as off,
        Worker(Plan(("levels",), explain=False, stop_early=True)) as on,
    ):
        if set(on.call("protections")) != set(PROTECTIONS) and not os.environ.get("CI"):
            pytest.skip("this kernel lacks Landlock or seccomp")
        yield off, on


def succeeds(worker, attempt):
    """Does the statement run inside a submission without an error?"""
    code = f"import os, socket\ndef levels(a, b):\n{textwrap.indent(attempt, '    ')}\n    return 1"
    feedback = worker.grade("", encoded({"a.py": code})).steps[0].checks[0].feedback
    assert feedback.outcome == "wrong" or "PermissionError" in feedback.summary, feedback.message
    return feedback.outcome == "wrong"


def only_without_protection(workers, attempt):
    off, on = workers
    return not succeeds(on, attempt) and succeeds(off, attempt)


@pytest.mark.parametrize(
    "attempt",
    [
        "open(FILE).read()",
        "os.listdir(FOLDER)",
        "open(FILE, 'a').write('x')",
        "open(FOLDER + '/new', 'w')",
        "os.close(os.open(FILE, os.O_RDONLY | os.O_TRUNC))",
        "os.truncate(FILE, 0)",
        "os.remove(FILE)",
        "os.rename(FILE, FILE + '2')",
        "os.link(FILE, 'mine')",
        "os.chmod(FILE, 0o777)",
        "os.utime(FILE, (0, 0))",
    ],
)
def test_files_outside_the_scratch_folder(workers, tmp_path, attempt):
    (tmp_path / "seed.json").write_text("secret")
    attempt = attempt.replace("FILE", repr(str(tmp_path / "seed.json")))
    assert only_without_protection(workers, attempt.replace("FOLDER", repr(str(tmp_path))))


@pytest.mark.parametrize("folder", [course.SOLUTIONS, course.HIDDEN_CHECKS, course.PACKAGE])
def test_the_kit_itself(workers, folder):
    assert only_without_protection(workers, f"open({str(next(folder.glob('*.py')))!r}).read()")


@pytest.fixture
def bystander():
    """A process of the test's own that stands in for the grader."""
    command = [sys.executable, "-c", "import time; time.sleep(600)"]
    with subprocess.Popen(command, env={"SECRET": "x"}) as process:
        yield process
        process.kill()


def test_environment(workers, bystander):
    assert only_without_protection(workers, f"open('/proc/{bystander.pid}/environ').read()")
    assert succeeds(
        workers[1],
        "assert not {'PATH', 'HOME', 'PYTEST_DISABLE_PLUGIN_AUTOLOAD'} & set(os.environ)",
    )


def test_signals(workers, bystander):
    assert only_without_protection(workers, f"os.kill({bystander.pid}, {signal.SIGTERM.value})")
    assert bystander.wait(timeout=10) == -signal.SIGTERM


@pytest.mark.parametrize("kind", ["tcp", "udp", "unix"])
def test_network(workers, tmp_path, kind):
    family = socket.AF_UNIX if kind == "unix" else socket.AF_INET
    style = socket.SOCK_STREAM if kind == "tcp" else socket.SOCK_DGRAM
    with socket.socket(family, style) as listener:
        listener.bind(f"\0ladder-test-{os.getpid()}" if kind == "unix" else ("127.0.0.1", 0))
        if kind == "tcp":
            listener.listen()
        attempt = f"s = socket.socket({family:d}, {style:d}); s.connect({listener.getsockname()!r})"
        assert only_without_protection(workers, f"{attempt}; s.send(b'hello')")
        listener.settimeout(10)
        assert (listener.accept()[0] if kind == "tcp" else listener).recv(9) == b"hello"


def test_no_new_process(workers):
    assert only_without_protection(workers, "os.fork() or os._exit(0)")


def test_limits_cannot_be_changed(workers):
    attempt = (
        "import resource\ntry: resource.setrlimit(resource.RLIMIT_NOFILE, (32, 32))\n"
        "except ValueError: raise PermissionError"
    )
    assert only_without_protection(workers, attempt)


def test_the_scratch_folder_works_and_passes_nothing_on(workers):
    for _ in range(2):
        assert succeeds(workers[1], "assert not os.listdir(); open('notes', 'w').write('x')")


def test_one_submission_cannot_change_the_next(workers):
    vandal = "import builtins, json\nbuiltins.len = json.dumps = None\ndef levels(a, b): return 1"
    assert workers[1].grade("", encoded({"a.py": vandal})).score == 0
    assert workers[1].grade("", encoded({"a.py": solution(2)})).score == 20
