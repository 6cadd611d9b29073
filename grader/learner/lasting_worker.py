"""One worker for all the cells of a notebook, since starting one takes most of a cell's time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.grading.worker import Worker
from grader.learner.checking import public_worker
from grader.workspace import Workspace

_idle: dict[Path, Worker] = {}


@contextmanager
def lasting_worker(workspace: Workspace) -> Iterator[Worker]:
    worker = _idle.pop(workspace.root, None) or public_worker(workspace)
    try:
        yield worker
    except BaseException:
        worker.close()  # After an interruption, it may still owe a reply.
        raise
    _idle[workspace.root] = worker
