"""Keeps two runs from changing one folder at the same time."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock

from grader.errors import BadInput


@contextmanager
def lock_on(root: Path, notices: list[str]) -> Iterator[None]:
    """On a drive that has no locks, it goes on without one, and adds a notice."""
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(root / ".lock").acquire(timeout=0))
        except PermissionError:
            raise
        except (OSError, NotImplementedError):
            if _has_locks(root):
                raise BadInput(f"Another run is using {root}. Wait until it has ended.") from None
            notices.append(f"The drive of {root} cannot lock files. Run one command at a time.")
        yield


def _has_locks(root: Path) -> bool:
    """Tries one that no other run can hold."""
    path = root / f".lock-{os.urandom(8).hex()}"
    try:
        with FileLock(path).acquire(timeout=0):
            return True
    except (OSError, NotImplementedError):
        return False
    finally:
        path.unlink(missing_ok=True)
