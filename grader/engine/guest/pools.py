"""multiprocessing's pool of threads. Its own needs a pipe, so this one stands on futures."""

import multiprocessing.pool
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import starmap
from typing import Any

Work = Callable[..., Any]


class _Result:
    def __init__(self, future: Future[Any]) -> None:
        self.get, self.ready, self.wait = future.result, future.done, future.exception


class ThreadPool(ThreadPoolExecutor):
    def __init__(
        self, processes: int | None = None, initializer: Any = None, initargs: Any = ()
    ) -> None:
        super().__init__(processes, initializer=initializer, initargs=initargs)

    def apply_async(
        self, func: Work, args: Any = (), kwds: Any = None, callback: Work | None = None
    ) -> _Result:
        future = self.submit(func, *args, **(kwds or {}))
        if callback:
            future.add_done_callback(lambda done: callback(done.result()))
        return _Result(future)

    def apply(self, func: Work, args: Any = (), kwds: Any = None) -> Any:
        return self.apply_async(func, args, kwds).get()

    def starmap_async(self, func: Work, iterable: Iterable[Any], chunksize: int = 1) -> _Result:
        return self.apply_async(list, [starmap(func, list(iterable))])

    def starmap(self, func: Work, iterable: Iterable[Any], chunksize: int = 1) -> Any:
        return self.starmap_async(func, iterable).get()

    def map_async(self, func: Work, iterable: Iterable[Any], chunksize: int = 1) -> _Result:
        return self.starmap_async(func, zip(iterable))

    def map(self, func: Work, iterable: Iterable[Any], chunksize: int = 1) -> Any:  # type: ignore[override]
        return self.map_async(func, iterable).get()

    def imap(self, func: Work, iterable: Iterable[Any], chunksize: int = 1) -> Iterator[Any]:
        yield from self.map(func, iterable)

    imap_unordered = imap
    close = join = terminate = ThreadPoolExecutor.shutdown


def install() -> None:
    vars(multiprocessing.pool).update(ThreadPool=ThreadPool)
