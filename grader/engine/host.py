"""What the engine needs of whatever runs its WebAssembly: Wasmtime, or a browser."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Protocol, TypeVar

from grader.engine.call import Ending

Result = TypeVar("Result")
# Takes the name of one of the imports of `guest/engine.wit`, and its arguments. There are two more
# names: "random" asks for so many bytes, and "tick" tells of a request that the host has answered.
Serve = Callable[..., object]


class Stopped(Exception):
    """The instance cannot go on."""

    def __init__(self, ending: Ending) -> None:
        self.ending = ending


class Overflowed(Stopped):
    """The host's own stack has run out, before Python's limit on recursion was met."""

    def __init__(self) -> None:
        super().__init__("crashed")


class Core(Protocol):
    """One instance of the engine's WebAssembly, with a fixed clock and no files or network."""

    @property
    def fuel(self) -> int:
        """The instructions that it may still run."""

    @fuel.setter
    def fuel(self, amount: int) -> None: ...

    def limit_memory(self, megabytes: int) -> None: ...

    def call(self, export: str, data: str) -> str:
        """Raises `Stopped` if the export does not return, or whatever `serve` has raised."""

    def close(self) -> None: ...


class Host(Protocol):
    def start(self, job: Callable[[], Result]) -> "Future[Result]":
        """Do the job wherever cores can be used."""

    def get_ready(self) -> None:
        """Do now whatever would hold the first core up."""

    def new_core(self, serve: Serve) -> Core: ...


def finished(job: Callable[[], Result], future: "Future[Result]") -> "Future[Result]":
    try:
        future.set_result(job())
    except BaseException as error:  # pytest's failures are not Exceptions.
        future.set_exception(error)
    return future
