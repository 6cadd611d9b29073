"""The limits on a call, and the meter that holds a child to them from outside."""

import contextlib
import os
import time
from collections.abc import Callable
from string import ascii_lowercase
from typing import Literal

import psutil

from grader.storage import MEGABYTE

MEMORY_MEGABYTES = 512
WAITING_SECONDS = 1.0  # Time spent neither computing nor queueing for a processor.
TICK = 0.02
_REFERENCE_SECONDS = 0.0011  # What the calibration takes on the machine that limits are set for.

Excess = Literal["time", "waiting", "memory"]


class Pace:
    """Scales limits to this machine. A shared machine's speed drifts, so it is measured often."""

    def __init__(self, multiplier: float = 1) -> None:
        self._multiplier = multiplier
        self._factor = 1.0
        self._stale_at = 0.0

    def scaled(self, seconds: float) -> float:
        if (started := time.monotonic()) >= self._stale_at:
            self._factor = max(0.5, min(_time_a_search() for _ in range(3)) / _REFERENCE_SECONDS)
            self._stale_at = started + 100 * (time.monotonic() - started)  # So it costs 1 %.
        return seconds * self._factor * self._multiplier


def _time_a_search() -> float:
    words = {"crane", "crone"}
    shortest = 0.05 if os.name == "nt" else 0  # Windows has a coarse clock.
    started, rounds = time.thread_time(), 0
    while not rounds or time.thread_time() - started < shortest:
        for word in ["crane"] * 40:
            for i in range(5):
                for letter in ascii_lowercase:
                    _ = word[:i] + letter + word[i + 1 :] in words
        rounds += 1
    return (time.thread_time() - started) / rounds


class Meter:
    """Measures one call. Processor time decides, so that a busy machine changes no mark."""

    def __init__(
        self, process: psutil.Process, seconds: float, exact: bool, has_spoken: Callable[[], bool]
    ) -> None:
        self._process = process
        self._seconds = seconds
        self._has_spoken = has_spoken
        self._started: float | None = None
        self._last_tick = time.monotonic()
        self._elapsed = 0.0
        self.used = self.waited = 0.0
        self.megabytes = 0
        if exact:  # Most calls end within one tick, and then the process need not be read at all.
            with contextlib.suppress(psutil.Error):
                self._measure()

    def tick(self) -> Excess | None:
        gap = time.monotonic() - self._last_tick
        if gap < TICK:
            return None
        self._last_tick += gap
        gap = min(gap, 2 * TICK)  # A stalled grader or a closed laptop is not the learner's fault.
        self._elapsed += gap
        try:
            before = self.used
            self._measure()
            # A child that has asked for neighbours is waiting for us, which is not its fault.
            if self.used == before and self._is_asleep() and not self._has_spoken():
                self.waited += gap
            self.megabytes = self._process.memory_info().rss // MEGABYTE
        except psutil.Error:
            return None  # It has ended, which the channel is about to report.
        if self.megabytes > MEMORY_MEGABYTES:
            return "memory"
        if self.waited > WAITING_SECONDS or self._elapsed > 30 + 10 * self._seconds:
            return "waiting"
        return "time" if self.used > self._seconds else None

    def _measure(self) -> None:
        now = self._clock()
        self._started = now if self._started is None else self._started
        self.used = now - self._started

    def _clock(self) -> float:
        times = self._process.cpu_times()
        return float(times.user + times.system + times.children_user + times.children_system)

    def _is_asleep(self) -> bool:
        busy = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
        return os.name == "nt" or self._process.status() not in busy
