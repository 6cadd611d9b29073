"""The engine's host outside a browser: Wasmtime, on a thread of its own."""

import atexit
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache, partial
from typing import TYPE_CHECKING, Any, NoReturn

from grader.engine import machine
from grader.engine.host import Result, Serve, Stopped, finished
from grader.errors import GraderFault
from grader.storage import MEGABYTE

if TYPE_CHECKING:
    from wasmtime.component import Component, Linker

_jobs: "queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]]]" = queue.SimpleQueue()
_serving: list[Serve] = []  # All cores share one linker. The last of these is the running one's.


class NativeHost:
    def start(self, job: Callable[[], Result]) -> "Future[Result]":
        """Cores run on one thread, whose stack is large. The caller stays free to be stopped."""
        _engine_thread()
        future: Future[Result] = Future()
        if threading.current_thread().name == "engine":  # A learner's function may call another.
            return finished(job, future)
        _jobs.put((job, future))
        return future

    def get_ready(self) -> None:
        _linked()

    def new_core(self, serve: Serve) -> "_Core":
        return _Core(serve)


class _Core:
    def __init__(self, serve: Serve) -> None:
        linker, component = _linked()
        import wasmtime

        self._serve, self._store = serve, wasmtime.Store(linker.engine)
        wasi = wasmtime.WasiConfig()  # No files, environment or streams.
        wasi.argv = ["answer.py"]
        self._store.set_wasi(wasi)
        self._store.set_fuel(2**62)
        try:
            self._instance = linker.instantiate(self._store, component)
        except wasmtime.WasmtimeError as error:
            raise GraderFault(f"The machine has no memory left for the engine: {error}") from None
        self._exports: dict[str, Any] = {}

    @property
    def fuel(self) -> int:
        return self._store.get_fuel()

    @fuel.setter
    def fuel(self, amount: int) -> None:
        self._store.set_fuel(amount)

    def limit_memory(self, megabytes: int) -> None:
        self._store.set_limits(memory_size=megabytes * MEGABYTE)

    def call(self, export: str, data: str) -> str:
        import wasmtime

        if export not in self._exports:
            self._exports[export] = self._instance.get_func(self._store, export)
        _serving.append(self._serve)
        try:
            return str(self._exports[export](self._store, data))
        except wasmtime.ExitTrap:
            raise Stopped("exited") from None
        except wasmtime.WasmtimeError:
            raise Stopped("crashed" if self.fuel else "time") from None
        finally:
            _serving.pop()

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
        finished(*_jobs.get())


def _served(name: str, store: object, *args: Any) -> object:
    return _serving[-1](name, *args)


def _fixed(value: object, store: object, *args: Any) -> object:
    _serving[-1]("tick")
    return value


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
    # The parts of WASI that would differ between runs, hold the host up, or use its sockets.
    replaced: dict[str, dict[str, Callable[..., object]]] = {
        "clocks/wall-clock": dict.fromkeys(["now", "resolution"], partial(_fixed, moment)),
        "clocks/monotonic-clock": {
            **dict.fromkeys(["now", "resolution"], partial(_fixed, 1)),
            **dict.fromkeys(["subscribe-instant", "subscribe-duration"], partial(_served, "stop")),
        },
        "random/random": {"get-random-bytes": partial(_served, "random")},
        "sockets/tcp-create-socket": {"create-tcp-socket": partial(_fixed, "access-denied")},
        "sockets/udp-create-socket": {"create-udp-socket": partial(_fixed, "access-denied")},
    }
    engine, component = compiled()
    linker = Linker(engine)
    linker.add_wasip2()
    linker.allow_shadowing = True
    with linker.root() as root:
        for name in ("expand", "ask", "fetch", "printed", "began", "reached", "recorded", "stop"):
            root.add_func(name, partial(_served, name))
        for interface, functions in replaced.items():
            with root.add_instance(f"wasi:{interface}@0.2.9") as inner:
                for name, serve in functions.items():
                    inner.add_func(name, serve)
    return linker, component
