"""Threads and time. A thread runs until it waits, and waiting only moves a pretend clock."""

import _threading_local
import asyncio
import concurrent.futures._base
import concurrent.futures.thread
import inspect
import queue
import sys
import threading
import time
from collections.abc import Callable, Generator
from math import inf
from types import SimpleNamespace
from typing import Any

import wit_world as host

from . import resumable

MAX_WAIT = 60  # Pretend seconds a call.

clock = SimpleNamespace(now=1_700_000_000.0, waited=0.0)
_running: list[Any] = [threading.main_thread()]
# For each thread that is waiting: the rest of its work, what it waits for, and until when.
_paused: dict[Any, tuple[Generator[Any, None, Any], Callable[[], object], float]] = {}


def now() -> float:
    clock.now += 1e-6  # So that a time taken is never 0, and watching the clock comes to an end.
    return float(clock.now)


def wait_until(ready: Callable[[], object], seconds: float | None) -> None:
    """Let the other threads run meanwhile."""
    deadline = inf if seconds is None else clock.now + seconds
    while True:
        due = (t for t, (_, can, until) in _paused.items() if can() or until <= clock.now)
        if not ready() and (thread := next(due, None)):
            _run(thread, _paused.pop(thread)[0])
        elif not ready() and clock.now < deadline:
            soonest = min([deadline, *(until for _, _, until in _paused.values())])
            clock.waited, clock.now = clock.waited + soonest - clock.now, soonest
            if clock.waited > MAX_WAIT:
                host.stop("waiting")
        if ready() or clock.now >= deadline:
            return


def _pause_until(ready: Callable[[], object], seconds: float | None) -> Generator[Any, None, None]:
    yield ready, inf if seconds is None else clock.now + seconds


def _run(thread: Any, steps: Generator[Any, None, Any]) -> None:
    _running.append(thread)
    try:
        ready, deadline = next(steps)
        _paused[thread] = steps, ready, deadline
    except (StopIteration, SystemExit):
        pass
    except MemoryError:
        host.stop("memory")
    except Exception as error:
        print(f"Exception in thread {thread.name}: {error!r}", file=sys.stderr)
    finally:
        _running.pop()


def _whole_life(thread: Any) -> Generator[Any, None, None]:
    yield from resumable.finish(resumable.twin(thread.run)())


def start(self: Any) -> None:
    self._ident = id(self)
    self._started.set()
    _run(self, _whole_life(self))


def join(self: Any, timeout: float | None = None) -> None:
    wait_until(lambda: self not in _paused and self not in _running, timeout)


def is_alive(self: Any) -> bool:
    join(self, 0.001)
    return self in _paused or self in _running


def sleep(seconds: float) -> None:
    wait_until(bool, seconds)


class Lock:
    held = False

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if self.held and blocking:
            wait_until(lambda: not self.held, None if timeout < 0 else timeout)
        was_free, self.held = not self.held, True
        return was_free

    def release(self, *exception: object) -> None:
        if not self.held:
            raise RuntimeError("release unlocked lock")
        self.held = False

    def locked(self) -> bool:
        return self.held

    __enter__, __exit__ = acquire, release


class _EventLoop(asyncio.BaseEventLoop):
    """The usual one needs a pair of sockets, only to wake itself up."""

    def __init__(self) -> None:
        super().__init__()
        self._selector = self

    def select(self, seconds: float | None) -> None:
        wait_until(lambda: vars(self)["_ready"], seconds)

    def _process_events(self, events: object = None) -> None:
        """There are none."""

    _write_to_self = _process_events


def install() -> None:
    for name in ("time", "monotonic", "perf_counter", "process_time", "thread_time"):
        vars(time).update({name: now, f"{name}_ns": lambda: int(now() * 1e9)})
    vars(time).update(sleep=sleep)
    vars(threading).update(Lock=Lock, _allocate_lock=Lock, _CRLock=None, _time=now)
    vars(threading).update(current_thread=lambda: _running[-1], get_ident=lambda: id(_running[-1]))
    vars(_threading_local).update(current_thread=threading.current_thread)
    vars(threading).update(local=_threading_local.local, stack_size=lambda size=0: 0)
    for method in (start, join, is_alive):
        setattr(threading.Thread, method.__name__, method)
    vars(queue).update(SimpleQueue=vars(queue)["_PySimpleQueue"], time=now)
    asyncio.get_event_loop_policy()._loop_factory = _EventLoop  # type: ignore[attr-defined]

    pools = concurrent.futures.thread, concurrent.futures._base
    modules = sys.modules[__name__], threading, queue, *pools
    resumable.learn({inspect.getfile(module): inspect.getsource(module) for module in modules})
    vars(wait_until)["twin"] = wait_until, lambda *args: resumable.Paused(_pause_until(*args))
