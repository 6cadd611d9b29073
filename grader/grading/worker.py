"""A handle on a worker process, which holds a `Session` and does what it is asked."""

import contextlib
import os
import pickle
import subprocess
import sys
from collections.abc import Mapping, Sequence
from typing import Any

from grader import course
from grader.errors import GraderFault
from grader.grading.plan import Plan
from grader.results import SubmissionResult

# The current folder may hold learners' files, so it must not be on the worker's import path.
_START = (
    "import sys; del sys.path[0]; kit = {kit!r}; sys.path[:0] = [kit] * (kit not in sys.path); "
    "from grader.grading.worker_main import main; main()"
)


class Worker:
    """Pickles are safe here: both ends are the kit, and no learner's code runs in either."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        environment = {k: v for k, v in os.environ.items() if not k.startswith("PYTEST_")}
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START.format(kit=str(course.PACKAGE.parent))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**environment, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONHASHSEED": "0"},
            start_new_session=True,  # Ctrl-C reaches it through us, when its input closes.
        )
        self._send(plan)

    def __enter__(self) -> "Worker":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def grade(
        self, id: str, files: Mapping[str, bytes], steps: Sequence[str] = ()
    ) -> SubmissionResult:
        result: SubmissionResult = self.call("grade", id, files, steps)
        return result

    def call(self, method: str, *args: object) -> Any:
        """Call a method of the worker's `Session`."""
        self._send((method, args))
        assert self._process.stdout
        try:
            result = pickle.load(self._process.stdout)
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
            self._process.stdin.write(pickle.dumps(message))
            self._process.stdin.flush()
