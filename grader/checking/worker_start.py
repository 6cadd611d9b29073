"""Starts a worker process. It imports little, so that a command can call it before all else."""

import os
import subprocess
import sys

import grader

# The current folder may hold learners' files, so it must not be on the worker's import path.
_PROGRAM = (
    "import sys; del sys.path[0]; kit = {kit!r}; sys.path[:0] = [kit] * (kit not in sys.path); "
    "from grader.checking.worker_main import main; main()"
)
_early: list[subprocess.Popen[bytes]] = []


def start_early() -> None:
    """Start the next worker now, so that it imports pytest while the command is still loading."""
    _early.append(start())


def start() -> subprocess.Popen[bytes]:
    if _early:
        return _early.pop()
    kit = os.path.dirname(os.path.realpath(grader.__path__[0]))  # noqa: PTH120 (pathlib loads slowly)
    environment = {k: v for k, v in os.environ.items() if not k.startswith("PYTEST_")}
    return subprocess.Popen(
        [sys.executable, "-c", _PROGRAM.format(kit=kit)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**environment, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONHASHSEED": "0"},
        start_new_session=True,  # Ctrl-C reaches it through us, when its input closes.
    )
