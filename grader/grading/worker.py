"""A handle on a worker process, which holds a `Session` and does what it is asked."""

import contextlib
import pickle
from collections.abc import Mapping, Sequence

from grader.errors import GraderFault
from grader.grading import worker_start
from grader.grading.plan import Plan
from grader.grading.requests import Answer, Grade, Request
from grader.results import SubmissionResult


class Worker:
    """Pickles are safe here: both ends are the kit, and no learner's code runs in either."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._process = worker_start.start()
        self._send(plan)

    def __enter__(self) -> "Worker":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def grade(
        self, id: str, files: Mapping[str, bytes], steps: Sequence[str] = ()
    ) -> SubmissionResult:
        return self.ask(Grade(id, files, steps))

    def ask(self, request: Request[Answer]) -> Answer:
        self._send(request)
        assert self._process.stdout
        try:
            result: Answer = pickle.load(self._process.stdout)
        except (EOFError, ValueError, pickle.UnpicklingError):
            raise GraderFault("The grading process ended unexpectedly.") from None
        if isinstance(result, Exception):
            raise result
        return result

    def close(self) -> None:
        """End the worker, even in the middle of a submission. It clears up after itself."""
        assert self._process.stdin and self._process.stdout
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        self._process.stdout.close()
        self._process.wait()

    def _send(self, message: object) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError, ValueError):  # It has ended, and reading will say why.
            pickle.dump(message, self._process.stdin)
            self._process.stdin.flush()
