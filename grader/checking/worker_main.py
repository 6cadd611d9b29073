"""The worker process. It lives as long as its input stays open."""

import contextlib
import gc
import os
import pickle
import queue
import shutil
import sys
import tempfile
import threading
from pathlib import Path
from typing import IO, Any, NoReturn

from grader.engine.instance import warm_up
from grader.errors import BadInput, GraderFault


def main() -> None:
    gc.disable()  # Starting up makes many objects and no garbage.
    try:
        warm_up()
    except BadInput:  # Too little memory, of which `Worker` tells the user.
        return
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # A check's prints must not mix with replies.
    from grader.checking.session import Session

    folder = Path(tempfile.mkdtemp(prefix="ladder-checks-")).resolve()
    inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
    try:
        session = Session(pickle.load(sys.stdin.buffer), folder)
        threading.Thread(target=_listen, args=(inbox, folder), daemon=True).start()
        session.open(lambda: _serve(session, inbox, replies))
    except (BadInput, GraderFault) as failure:
        _reply(failure, replies)
    except EOFError:
        pass
    finally:
        shutil.rmtree(folder, ignore_errors=True)
    os._exit(0)


def _serve(session: Any, inbox: "queue.SimpleQueue[Any]", replies: IO[bytes]) -> NoReturn:
    gc.freeze()
    gc.set_threshold(50_000)  # Generating cases makes little garbage too.
    gc.enable()
    while True:
        function, args, named = inbox.get()
        try:
            warm_up().result()  # A machine that cannot run the engine must give no marks.
            result = function(session, *args, **named)
        except (BadInput, GraderFault) as failure:
            result = failure
        except Exception as error:
            result = GraderFault(session.located(error))
        _reply(result, replies)


def _listen(inbox: "queue.SimpleQueue[Any]", folder: Path) -> NoReturn:
    """Reads in a thread, so that the end of the input is noticed in the middle of a check."""
    with contextlib.suppress(EOFError, pickle.UnpicklingError):
        while True:
            inbox.put(pickle.load(sys.stdin.buffer))
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(0)


def _reply(result: object, replies: IO[bytes]) -> None:
    with contextlib.suppress(OSError):  # Nobody is listening any more.
        replies.write(pickle.dumps(result))
        replies.flush()
