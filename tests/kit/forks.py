"""Starts commands and workers as forks of a server that has loaded the kit and its engine.

Loading takes longer than most commands do. A fork is a real process, which runs the kit's own
`main`. One that needs another environment starts cold, as do all outside Linux.
"""

import contextlib
import gc
import importlib
import os
import pickle
import select
import signal
import socket
import subprocess
import sys
import tempfile
from itertools import cycle
from pathlib import Path

from grader.checking import worker_start
from grader.engine.native import NativeHost

_LOADED = """grader.checking.session grader.checking.marks.rubric grader.classroom.grading
    grader.classroom.exporting grader.learn.actions grader.cli ftfy pytest_timeout rich.table"""
_WORKER = "from grader.checking.worker_main import main; main()"
_OUTPUT = {"PYTHONIOENCODING": "utf-8", "COLUMNS": "100"}
# A worker needs the first seed. Commands take turns, so no two in a row order their sets alike.
_HASH_SEEDS = cycle(["0", "random"])
_servers = {}  # The line to each, by its seed. A server ends when no process holds its line.
_usual = {}  # The environment that forks have.


def use_forks():
    """Start each worker as a fork, whenever the environment is as it is now."""
    _usual.update(_environment())
    cold = worker_start.start
    worker_start.start = lambda: Fork("0", _WORKER) if _can_fork() else cold()


def run_python(code, *arguments, cwd=None, stdin="", is_cold=False, **environment):
    """Do as `python -c CODE ARGUMENTS` does, and return its status and what it printed."""
    if is_cold or environment or not _can_fork():
        command = [sys.executable, "-c", code, *arguments]
        options = {"cwd": cwd, "env": os.environ | _OUTPUT | environment, "encoding": "utf-8"}
        done = subprocess.run(command, input=stdin, capture_output=True, **options)
        return done.returncode, done.stdout + done.stderr
    with tempfile.TemporaryFile() as errors:
        fork = Fork(next(_HASH_SEEDS), code, arguments, cwd, errors.fileno())
        with contextlib.suppress(BrokenPipeError), fork.stdin:
            fork.stdin.write(stdin.encode())
        with fork.stdout:
            printed, status = fork.stdout.read(), fork.wait()
        errors.seek(0)
        return status, (printed + errors.read()).decode()


class Fork:
    """A forked process. It has as much of a `subprocess.Popen` as a `Worker` uses."""

    def __init__(self, hash_seed, code, arguments=(), cwd=None, stderr=2):
        (its_input, stdin), (stdout, its_output), (status, its_status) = (os.pipe() for _ in "123")
        request = pickle.dumps((code, arguments, Path(cwd or ".").absolute()))
        files = [its_status, its_input, its_output, stderr, _server("0").fileno()]
        socket.send_fds(_server(hash_seed), [request], files)
        _close([its_status, its_input, its_output])
        self.stdin, self.stdout = os.fdopen(stdin, "wb"), os.fdopen(stdout, "rb")
        self._status, self._returncode = os.fdopen(status), None

    def poll(self):
        is_running = self._returncode is None and not select.select([self._status], [], [], 0)[0]
        return None if is_running else self.wait()

    def wait(self):
        if self._returncode is None:
            with self._status:
                self._returncode = int(self._status.read())
        return self._returncode


def _environment():
    return {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}


def _can_fork():
    return sys.platform == "linux" and _environment() == _usual


def _server(hash_seed):
    if hash_seed not in _servers:
        _servers[hash_seed], its_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
        own = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONHASHSEED": hash_seed}
        with its_end:
            options = {"stdin": its_end, "stdout": subprocess.DEVNULL, "start_new_session": True}
            subprocess.Popen([sys.executable, __file__], env=_usual | _OUTPUT | own, **options)
    return _servers[hash_seed]


def _close(files):
    for file in files:
        os.close(file)


def _next_request():
    """Take requests from standard input. For each, this returns in a new process."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # Nobody waits for those processes.
    with socket.socket(fileno=os.dup(0)) as line:
        while True:
            request, files, *_ = socket.recv_fds(line, 2**16, 5)
            if not request:
                sys.exit()
            if not os.fork():
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                return *pickle.loads(request), files
            _close(files)


def _run(code, arguments, cwd, files):
    """Run the code in a further fork, whose parent reports how it ended, even if it is killed."""
    status, *streams, for_workers = files
    if pid := os.fork():
        _close([0, *streams, for_workers])
        with contextlib.suppress(BrokenPipeError):
            os.write(status, b"%d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        os._exit(0)
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
    _close([status, *streams])
    sys.stdin, sys.stdout = os.fdopen(0, encoding="utf-8"), os.fdopen(1, "w", encoding="utf-8")
    _servers["0"] = socket.socket(fileno=for_workers)
    os.chdir(cwd)
    sys.argv[1:] = arguments
    exec(code, {})


if __name__ == "__main__":
    del sys.path[0]  # The tests' own modules are not the kit's to import.
    for module in _LOADED.split():
        importlib.import_module(module)
    NativeHost().get_ready()
    use_forks()
    worker_start.start_early = lambda: None  # A fork needs no head start.
    gc.freeze()
    _run(*_next_request())
