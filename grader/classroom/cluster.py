"""A pool whose workers are on a Dask cluster. They need the kit, and share no disk with us."""

import asyncio
import contextlib
import logging
import tempfile
import threading
import uuid
from collections.abc import Iterator, Mapping
from concurrent.futures import CancelledError
from dataclasses import dataclass, replace
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from grader import __version__, storage
from grader.checking.plan import Plan
from grader.checking.worker import LocalPool
from grader.classroom.saved_results import kit_digest
from grader.course.files import TO_GRADE, files_in
from grader.course.loading import load_course
from grader.errors import BadInput, GraderFault
from grader.results import SubmissionResult

WAIT_SECONDS = 60  # For a worker, at the start and whenever the last one has been lost.
POLL_SECONDS = 10
IDLE_SECONDS = 3  # A run that is killed cannot say so, so a worker closes a pool that is not used.
_CERTIFICATES = "The manual's docs/cluster.md tells how to set up the certificates."
_AGAIN = "Finished results are saved. Run this again when the cluster is back."

# In a Dask worker: a local pool for each run and thread.
_pools: dict[tuple[str, int], LocalPool] = {}
_idle_timers: dict[tuple[str, int], threading.Timer] = {}


@dataclass(frozen=True)
class _Job:
    run: str
    plan: Plan
    course: Mapping[str, bytes]
    version: str
    id: str
    files: Mapping[str, bytes]


class ClusterPool:
    def __init__(self, plan: Plan, address: str, jobs: int | None = None) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise BadInput(
                "--scheduler needs the kit's optional extra `cluster`: pip install distributed"
            ) from None
        _require_secrecy(address)
        self._plan, self._address, self._run = plan, address, uuid.uuid4().hex
        self._lost = False
        self._course = files_in(plan.course.root, TO_GRADE)
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # We say what went wrong.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        try:
            self._client: Any = Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            advice = f" {_CERTIFICATES}" if address.startswith("tls://") else ""
            raise BadInput(f"No Dask scheduler answers at {address}: {error}.{advice}") from None
        try:
            with self._minding_the_scheduler():
                # One that this machine reaches by a local address may listen to others too.
                _require_secrecy(self._client.scheduler_info()["address"])
                self._wait_for_a_worker()
                self._admit_workers()
                # Twice the threads, so that each always has its next submission at hand.
                self.size = jobs or 2 * sum(self._client.nthreads().values())
        except BaseException:
            self.close()
            raise

    def get_ready(self) -> None:
        with self._minding_the_scheduler():
            self._client.run(_get_ready, self._plan, self._course)

    def grade(self, id: str, files: Mapping[str, bytes]) -> SubmissionResult:
        """Dask sends a lost worker's task to another, and resolves its future just once."""
        job = _Job(self._run, self._plan, self._course, kit_version(), id, files)
        with self._minding_the_scheduler():
            future = self._client.submit(_grade, job, pure=False)
            while True:
                with contextlib.suppress(asyncio.TimeoutError):
                    # Ours or Dask's, such as a task that outlived several workers.
                    if (fault := future.exception(POLL_SECONDS)) and future.status == "error":
                        cause = f"{type(fault).__name__}: {fault}"
                        return self._plan.ungraded(id, "grader-error", cause)
                    result: SubmissionResult = future.result(POLL_SECONDS)
                    return result
                self._wait_for_a_worker()

    def close(self) -> None:
        if not self._lost:
            with contextlib.suppress(Exception):  # The cluster may be gone already.
                self._client.run(_close_pools, self._run, on_error="ignore")
        self._client.close()

    @contextlib.contextmanager
    def _minding_the_scheduler(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # A client that has lost its scheduler raises many kinds.
            if self._client.status == "running" and not isinstance(error, OSError | CancelledError):
                raise
            self._lost = True
            raise BadInput(f"The Dask scheduler at {self._address} was lost. {_AGAIN}") from None

    def _wait_for_a_worker(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=WAIT_SECONDS)
        except asyncio.TimeoutError:
            raise BadInput(
                f"The cluster has had no worker for {WAIT_SECONDS} s. {_AGAIN}"
            ) from None

    def _admit_workers(self) -> None:
        """Refuse workers with another kit, and those that others could listen to."""
        try:
            versions = self._client.run(kit_version)
        except ImportError as error:
            raise BadInput(f"A worker does not have this kit installed: {error}") from None
        for address, version in versions.items():
            _require_secrecy(address)
            if version != kit_version():
                raise BadInput(f"The worker {address} has kit {version}; this is {kit_version()}.")


class _VisitingPool(LocalPool):
    """On a Dask worker, which is sent the course since it may not have its folder."""

    def __init__(self, plan: Plan, course: Mapping[str, bytes]) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="ladder-course-")
        storage.write_all(Path(self._folder.name), course)
        super().__init__(replace(plan, course=load_course(Path(self._folder.name))), 1)

    def close(self) -> None:
        super().close()
        self._folder.cleanup()


def _require_secrecy(address: str) -> None:
    """The seed and the students' work leave this machine only under TLS."""
    with contextlib.suppress(ValueError):
        parts = urlsplit(address if "://" in address else f"tcp://{address}")
        host = parts.hostname or ""
        if parts.scheme == "tls" or host == "localhost" or ip_address(host).is_loopback:
            return
    raise BadInput(
        f"{address} is neither a tls:// address nor a loopback one, such as 127.0.0.1. Others "
        f"could read the seed and the students' work there. {_CERTIFICATES}"
    )


def kit_version() -> str:
    return f"{__version__}+{kit_digest()[:12]}"


def _get_ready(plan: Plan, course: Mapping[str, bytes]) -> None:
    with contextlib.closing(_VisitingPool(plan, course)) as pool:
        pool.get_ready()


def _grade(job: _Job) -> SubmissionResult:
    key = job.run, threading.get_ident()
    if timer := _idle_timers.pop(key, None):
        timer.cancel()
        timer.join()  # It may be closing the pool at this moment.
    if key not in _pools:
        # Checked again here, for a worker that joined after the run began.
        if job.version != kit_version():
            raise GraderFault(f"A worker has kit {kit_version()}, not {job.version}.")
        _pools[key] = _VisitingPool(job.plan, job.course)
    try:
        return _pools[key].grade(job.id, job.files)
    finally:
        _idle_timers[key] = timer = threading.Timer(IDLE_SECONDS, _close_pool, [key])
        timer.daemon = True
        timer.start()


def _close_pools(run: str) -> None:
    for key in list(_pools):
        if key[0] == run:
            _close_pool(key)


def _close_pool(key: tuple[str, int]) -> None:
    if pool := _pools.pop(key, None):
        pool.close()
    _idle_timers.pop(key, None)
