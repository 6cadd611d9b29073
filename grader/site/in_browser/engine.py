"""The engine's host in a browser. `web/worker/engine.ts` is its other half."""

from collections.abc import Callable
from concurrent.futures import Future
from importlib import import_module
from typing import Any

from grader.engine.host import Overflowed, Result, Serve, Stopped, finished
from grader.storage import MEGABYTE


class BrowserHost:
    """It has no threads, so a job is done at once."""

    def __init__(self, engine: Any) -> None:
        self._engine = engine

    def start(self, job: Callable[[], Result]) -> "Future[Result]":
        return finished(job, Future())

    def get_ready(self) -> None:
        """The page's worker has loaded the engine already."""

    def new_core(self, serve: Serve) -> "_Core":
        return _Core(self._engine, serve)


class _Core:
    def __init__(self, engine: Any, serve: Serve) -> None:
        self._serve = serve
        self._raised: Exception | None = None
        self._callback = import_module("pyodide.ffi").create_proxy(self._served)
        self._core = engine.newCore(self._callback)

    @property
    def fuel(self) -> int:
        return int(self._core.fuel())

    @fuel.setter
    def fuel(self, amount: int) -> None:
        self._core.setFuel(amount)

    def limit_memory(self, megabytes: int) -> None:
        self._core.limitMemory(megabytes * MEGABYTE)

    def call(self, export: str, data: str) -> str:
        self._raised = None
        said: str = self._core.call(export, data)
        if said[0] == "r":
            return said[1:]
        if self._raised or not self.fuel:
            raise self._raised or Stopped("time")
        raise Overflowed() if said == "o" else Stopped("exited" if said == "e" else "crashed")

    def close(self) -> None:
        self._core.close()
        self._callback.destroy()

    def _served(self, name: str, *args: Any) -> object:
        """An exception comes back through JavaScript without its class, so it is kept here too."""
        try:
            result = self._serve(name, *args)
        except Exception as error:
            self._raised = error
            raise
        return result.decode("latin-1") if isinstance(result, bytes) else result
