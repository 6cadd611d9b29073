"""The worker process. It lives as long as its input stays open."""

import _thread
import contextlib
import gc
import os
import pickle
import queue
import signal
import sys
import threading
from typing import IO, Any

from grader.errors import BadInput, GraderFault
from grader.runner.launcher import open_launcher


def main() -> None:
    requests, replies = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # A check's prints must not mix with replies.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt, EOFError, BrokenPipeError):
        gc.disable()  # Starting up makes many objects and no garbage.
        import pytest  # noqa: F401 (the slowest part, and it need not wait for the plan)

        plan = pickle.load(requests)
        # The launcher warms up while the checks are being collected.
        with contextlib.closing(open_launcher(plan.isolation)) as launcher:
            from grader.grading.session import Session

            session = Session(plan, launcher)
            try:
                session.open(lambda: _serve(session, requests, replies))
            except (BadInput, GraderFault) as failure:
                _reply(failure, replies)
    os._exit(0)


def _serve(session: object, requests: IO[bytes], replies: IO[bytes]) -> None:
    gc.freeze()
    gc.set_threshold(50_000)  # Generating cases makes little garbage too.
    gc.enable()
    inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
    busy = threading.Event()
    threading.Thread(target=_listen, args=(requests, inbox, busy), daemon=True).start()
    while request := inbox.get():
        method, args = request
        try:
            result = getattr(session, method)(*args)
        except (BadInput, GraderFault) as failure:
            result = failure
        except Exception as error:
            result = GraderFault(f"{type(error).__name__}: {error}")
        busy.clear()
        with contextlib.suppress(BrokenPipeError):
            _reply(result, replies)


def _listen(requests: IO[bytes], inbox: "queue.SimpleQueue[Any]", busy: threading.Event) -> None:
    """Reads in a thread, so that the end of the input is noticed in the middle of a check."""
    with contextlib.suppress(EOFError, pickle.UnpicklingError):
        while request := pickle.load(requests):
            busy.set()
            inbox.put(request)
    inbox.put(None)
    if busy.is_set():
        _thread.interrupt_main()


def _reply(result: object, replies: IO[bytes]) -> None:
    replies.write(pickle.dumps(result))
    replies.flush()
