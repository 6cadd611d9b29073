"""Worker processes, one by one or as a pool. Each holds a `Session`, and does what it is asked."""

import contextlib
import os
import pickle
import queue
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Concatenate, ParamSpec, Protocol, TypeVar, cast

from grader.checking import worker_start
from grader.checking.plan import Plan
from grader.engine.machine import require_memory
from grader.errors import GraderFault
from grader.results import SubmissionResult

if TYPE_CHECKING:  # Only the worker pays for importing pytest.
    from grader.checking.session import Session

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
_ENDED = object()  # In place of a reply.


class Worker:
    """Pickles are safe here: both ends are the kit, and no learner's code runs in either."""

    def __init__(self, plan: Plan) -> None:
        require_memory()
        self.plan = plan
        self._is_closed = False
        self._start()

    def __enter__(self) -> "Worker":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def grade(
        self, id: str, files: Mapping[str, bytes], steps: Sequence[str] = ()
    ) -> SubmissionResult:
        return self.call(_grade, id, files, steps)

    def get_ready(self) -> None:
        """Wait until it has loaded the checks. A file that cannot be loaded shows here."""
        self.call(_nothing)

    def call(
        self,
        function: Callable[Concatenate["Session", Arguments], Answer],
        *args: Arguments.args,
        **named: Arguments.kwargs,
    ) -> Answer:
        """Run a module's function in the worker, with the session as its first argument.

        If the process had ended already, or is killed meanwhile, a new one is asked, once.
        """
        request = function, args, named
        had_ended = self._process.poll() is not None
        result = self._reply_to(request)
        if result is _ENDED and (self._stop() < 0 or had_ended) and not self._is_closed:
            self._start()
            result = self._reply_to(request)
        if result is _ENDED:
            raise GraderFault("The grading process ended unexpectedly.")
        if isinstance(result, Exception):
            raise result
        return cast(Answer, result)

    def close(self) -> None:
        """End the worker, even in the middle of a submission. It clears up after itself."""
        self._is_closed = True
        self._stop()

    def _start(self) -> None:
        self._process = worker_start.start()
        self._send(self.plan)

    def _reply_to(self, request: object) -> object:
        self._send(request)
        assert self._process.stdout
        try:
            return pickle.load(self._process.stdout)
        except (EOFError, ValueError, pickle.UnpicklingError):
            return _ENDED

    def _stop(self) -> int:
        """Return its exit status, which is negative if a signal ended it."""
        assert self._process.stdin and self._process.stdout
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        self._process.stdout.close()
        return self._process.wait()

    def _send(self, message: object) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError, ValueError):  # It has ended, and reading will say why.
            pickle.dump(message, self._process.stdin)
            self._process.stdin.flush()


def _grade(
    session: "Session", id: str, files: Mapping[str, bytes], steps: Sequence[str]
) -> SubmissionResult:
    return session.grade(id, files, steps)


def _nothing(session: "Session") -> None:
    """The reply alone shows that the worker is ready."""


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
