"""The seam between platforms: how child processes are started, spoken to and stopped."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple, Protocol

CHILD_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # Or code that loops over a set gets different marks on each run.
    "PYTHONUTF8": "1",
    # Only what an interpreter may need in order to start.
    **{name: os.environ[name] for name in ("SYSTEMROOT", "LD_LIBRARY_PATH") if name in os.environ},
}


# Each protection that isolation can give, and what a submission could do without it.
PROTECTIONS = {
    "files": "read and change your files",
    "metadata": "change files' permissions",
    "network": "use the network",
    "signals": "signal the grader",
    "processes": "leave a process behind",
}


class Isolation(NamedTuple):
    guards: tuple[str, ...] = ("landlock", "seccomp")  # Each is used where the system has it.
    user: str | None = None  # The account that children run as. Switching needs root.


class Process(Protocol):
    pid: int

    def send(self, data: bytes) -> None:
        """Queue the data. This never blocks, even if the child does not read."""

    def receive(self, timeout: float) -> bytes | None:
        """What the child wrote; None if nothing came in time; empty if it has gone."""

    def has_spoken(self) -> bool:
        """Is there something to receive?"""

    def ask_where(self) -> None:
        """Make the child dump its stack a few times."""

    def stop(self) -> tuple[int, str]:
        """End the child and all that it started. Returns its exit code and its stack dumps."""


class Launcher(Protocol):
    @property
    def protections(self) -> tuple[str, ...]: ...

    def start(self) -> Process:
        """A clean child. The one before it must have been stopped."""

    def close(self) -> None: ...


def open_launcher(isolation: Isolation) -> Launcher:
    if os.name == "posix" and not os.environ.get("LADDER_PORTABLE"):
        from grader.runner.posix import ForkLauncher

        return ForkLauncher(isolation)
    from grader.runner.portable import SpawnLauncher

    return SpawnLauncher()


def child_command(module: str) -> list[str]:
    """A fresh interpreter, without site-packages, that runs one of `grader.runner.child`."""
    specs = filter(None, map(find_spec, ("grader", "landlock", "seccompy")))
    paths = sorted({str(Path(spec.origin).parent.parent) for spec in specs if spec.origin})
    code = (
        f"import sys; sys.path += {paths!r}; "
        f"from grader.runner.child.{module} import main; main({len(paths)})"
    )
    # On Windows a virtual environment's python.exe only starts the real one.
    python = getattr(sys, "_base_executable", sys.executable) if os.name == "nt" else sys.executable
    return [python, "-S", "-s", "-c", code]
