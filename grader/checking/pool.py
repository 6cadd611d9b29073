"""Where submissions are graded: the seam between this machine and a cluster."""

import contextlib
import os
import queue
import sys
from collections.abc import Mapping
from typing import Protocol

from grader.checking.plan import Plan
from grader.checking.worker import Worker
from grader.errors import GraderFault
from grader.results import SubmissionResult


class Pool(Protocol):
    size: int  # How many calls of `grade` it can serve at once.

    def get_ready(self) -> None: ...

    def grade(self, id: str, files: Mapping[str, bytes]) -> SubmissionResult: ...

    def close(self) -> None: ...


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class LocalPool:
    def __init__(self, plan: Plan, size: int) -> None:
        self.size = size
        self._plan = plan
        self._closed = False
        self._workers = [Worker(plan) for _ in range(size)]
        self._idle: queue.SimpleQueue[int] = queue.SimpleQueue()
        for index in range(size):
            self._idle.put(index)

    def get_ready(self) -> None:
        """Call it before grading starts. A file of checks that cannot be loaded shows here."""
        self._workers[0].get_ready()

    def grade(self, id: str, files: Mapping[str, bytes]) -> SubmissionResult:
        index = self._idle.get()
        try:
            with contextlib.suppress(GraderFault):
                return self._workers[index].grade(id, files)
            self._replace(index)  # The fault may have been that worker's alone.
            return self._workers[index].grade(id, files)
        except GraderFault as fault:
            return self._plan.ungraded(id, "grader-error", str(fault))
        finally:
            self._idle.put(index)

    def close(self) -> None:
        self._closed = True
        for worker in self._workers:
            worker.close()

    def _replace(self, index: int) -> None:
        self._workers[index].close()
        if not self._closed:
            self._workers[index] = Worker(self._plan)
