"""One fresh copy of the engine, and all that it can reach. Nothing that it says is trusted."""

import atexit
import json
import marshal
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache, partial
from random import Random
from typing import TYPE_CHECKING, Any, Literal, NoReturn, TypeVar

from grader.engine import machine
from grader.engine.call import Ending
from grader.engine.machine import MEMORY_MEGABYTES
from grader.errors import GraderFault
from grader.storage import MEGABYTE

if TYPE_CHECKING:
    from wasmtime.component import Component, Linker

Export = Literal[
    "outline", "study", "shapes", "compile", "watched", "changes", "load", "prepare", "call"
]
Result = TypeVar("Result")

MAX_REQUESTS = 200_000  # Of the host, which costs it time that no instruction counts.
# What a submission cannot do. It is the same on every machine.
PROTECTIONS = ("files", "metadata", "network", "signals", "processes")
GARBLED = (ValueError, TypeError, LookupError, AttributeError, RecursionError, OverflowError)

_jobs: "queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]]]" = queue.SimpleQueue()
_running: list["Instance"] = []


class Stopped(Exception):
    """The instance cannot go on."""

    def __init__(self, ending: Ending) -> None:
        self.ending = ending


class Listener:
    """Serves the imports of `guest/engine.wit`, for one request."""

    def expand(self, word: str) -> str:
        raise Stopped("garbled")

    def printed(self, text: str) -> None:
        """Nobody is reading."""

    def recorded(self, piece: str) -> None:
        raise Stopped("garbled")

    def began(self, statement: int) -> None:
        raise Stopped("garbled")

    def reached(self, cell: int, line: int, depth: int) -> int:
        raise Stopped("garbled")


def packed(data: Any) -> str:
    """Version 2 of marshal gives the same bytes in every Python."""
    return marshal.dumps(data, 2).decode("latin-1")


def start(job: Callable[[], Result]) -> "Future[Result]":
    """Instances run on one thread, whose stack is large. The caller stays free to be stopped."""
    _engine_thread()
    future: Future[Result] = Future()
    if threading.current_thread().name == "engine":  # A lesson's `neighbours` may be a learner's.
        _do(job, future)
    else:
        _jobs.put((job, future))
    return future


def warm_up() -> "Future[Any]":
    return start(_linked)


class Instance:
    """Use it only inside a job."""

    def __init__(self) -> None:
        linker, component = _linked()
        import wasmtime

        self._store = wasmtime.Store(linker.engine)
        wasi = wasmtime.WasiConfig()  # No files, environment or streams.
        wasi.argv = ["answer.py"]
        self._store.set_wasi(wasi)
        self._store.set_fuel(2**62)
        self.limit_memory(MEMORY_MEGABYTES)
        try:
            self._instance = linker.instantiate(self._store, component)
        except wasmtime.WasmtimeError as error:
            raise GraderFault(f"The machine has no memory left for the engine: {error}") from None
        self._exports: dict[str, Any] = {}
        self._fuel = self.requests = 0
        self.listener = Listener()
        self.random = Random(0)

    def limit_memory(self, megabytes: int) -> None:
        self._store.set_limits(memory_size=megabytes * MEGABYTE)

    @property
    def used(self) -> int:
        """The instructions of the current or last request."""
        return self._fuel - self._store.get_fuel()

    def ask(self, export: Export, data: str, fuel: int, megabytes: int = 4) -> Any:
        import wasmtime

        if export not in self._exports:
            self._exports[export] = self._instance.get_func(self._store, export)
        self._fuel = fuel
        self._store.set_fuel(fuel)
        _running[:] = [self]
        try:
            text = self._exports[export](self._store, data)
            if len(text) > megabytes * MEGABYTE:
                raise Stopped("garbled")
            return json.loads(text)
        except wasmtime.ExitTrap:
            raise Stopped("exited") from None
        except wasmtime.WasmtimeError:
            raise Stopped("crashed" if self._store.get_fuel() else "time") from None
        except GARBLED:
            raise Stopped("garbled") from None

    def close(self) -> None:
        self._store.close()


@cache
def _engine_thread() -> None:
    machine.require_memory()
    usual = threading.stack_size(128 * MEGABYTE)
    threading.Thread(target=_do_jobs, name="engine", daemon=True).start()
    threading.stack_size(usual)


def _do_jobs() -> NoReturn:
    while True:
        _do(*_jobs.get())


def _do(job: Callable[[], Result], future: "Future[Result]") -> None:
    outer = list(_running)
    try:
        future.set_result(job())
    except BaseException as error:  # pytest's failures are not Exceptions.
        future.set_exception(error)
    _running[:] = outer


def _stop(ending: str) -> NoReturn:
    raise Stopped("memory" if ending == "memory" else "waiting")


def _counted(serve: Callable[..., object], store: object, *args: Any) -> object:
    _running[0].requests += 1
    if _running[0].requests > MAX_REQUESTS:
        raise Stopped("time")
    if any(isinstance(arg, str) and len(arg) > 20_000 for arg in args):
        raise Stopped("garbled")
    return serve(*args)


@cache
def _linked() -> "tuple[Linker, Component]":
    machine.require_wasmtime()
    from wasmtime._managed import Managed
    from wasmtime.component import Linker, Record

    from grader.engine.cache import compiled

    # Freeing Wasmtime's objects while Python shuts down prints tracebacks, and gains nothing.
    atexit.register(setattr, Managed, "__del__", lambda self: None)
    moment = Record()
    vars(moment).update(seconds=1_700_000_000, nanoseconds=0)
    own: dict[str, Callable[..., object]] = {
        "expand": lambda word: _running[0].listener.expand(word),
        "printed": lambda text: _running[0].listener.printed(text),
        "began": lambda statement: _running[0].listener.began(statement),
        "reached": lambda *place: _running[0].listener.reached(*place),
        "recorded": lambda piece: _running[0].listener.recorded(piece),
        "stop": _stop,
    }
    # The parts of WASI that would differ between runs, hold the host up, or use its sockets.
    replaced: dict[str, dict[str, Callable[..., object]]] = {
        "clocks/wall-clock": {"now": lambda: moment, "resolution": lambda: moment},
        "clocks/monotonic-clock": {
            **dict.fromkeys(["now", "resolution"], lambda: 1),
            **dict.fromkeys(["subscribe-instant", "subscribe-duration"], _stop),
        },
        "random/random": {"get-random-bytes": lambda n: _running[0].random.randbytes(min(n, 256))},
        "sockets/tcp-create-socket": {"create-tcp-socket": lambda family: "access-denied"},
        "sockets/udp-create-socket": {"create-udp-socket": lambda family: "access-denied"},
    }
    engine, component = compiled()
    linker = Linker(engine)
    linker.add_wasip2()
    linker.allow_shadowing = True
    with linker.root() as root:
        for name, serve in own.items():
            root.add_func(name, partial(_counted, serve))
        for interface, functions in replaced.items():
            with root.add_instance(f"wasi:{interface}@0.2.9") as inner:
                for name, serve in functions.items():
                    inner.add_func(name, partial(_counted, serve))
    return linker, component
