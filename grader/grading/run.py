"""Grades many hand-ins on a pool, and saves each result as it is finished."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from grader.errors import BadInput
from grader.grading.plan import Plan
from grader.grading.pool import Pool
from grader.grading.store import SavedResults
from grader.results import SubmissionResult, points
from grader.submission.handins import Handin


class Finished(NamedTuple):
    result: SubmissionResult
    reused: bool  # From an earlier run.


@dataclass(frozen=True)
class Run:
    plan: Plan
    pool: Pool
    saved: SavedResults
    late_penalty: float = 0
    _turns: dict[Path, threading.Lock] = field(default_factory=dict, init=False)
    _graded_now: set[Path] = field(default_factory=set, init=False)

    def grade(self, handins: Sequence[Handin]) -> Iterator[Finished]:
        """Each thread holds one submission at a time, so memory does not grow with the class."""
        threads = ThreadPoolExecutor(self.pool.size)
        try:
            for future in as_completed([threads.submit(self._finish, one) for one in handins]):
                yield future.result()
        finally:
            threads.shutdown(wait=False, cancel_futures=True)

    def _finish(self, handin: Handin) -> Finished:
        result, reused = self._mark(handin)
        penalty = points((result.score or 0) * self.late_penalty * handin.student.late)
        doubts = (*handin.doubts, *result.doubts)
        result = replace(result, id=handin.id, student=handin.student, doubts=doubts)
        return Finished(replace(result, penalty=penalty), reused)

    def _mark(self, handin: Handin) -> Finished:
        try:
            files = handin.read()
        except (BadInput, OSError) as problem:
            return Finished(self.plan.ungraded(handin.id, "unreadable", str(problem)), False)
        except Exception as error:  # One strange archive must not stop the class.
            return Finished(self.plan.ungraded(handin.id, "grader-error", repr(error)), False)
        place = self.saved.place_for(files)
        # Identical work is graded once, so it cannot get two different marks.
        with self._turns.setdefault(place, threading.Lock()):
            if result := self.saved.load(place):
                return Finished(result, reused=place not in self._graded_now)
            result = self.pool.grade(handin.id, files)
            if result.status != "grader-error":
                self.saved.save(place, result)
                self._graded_now.add(place)
            return Finished(result, reused=False)
