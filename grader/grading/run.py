"""Grades many hand-ins on a pool, and saves each result as it is finished."""

import json
import re
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from grader.errors import BadInput
from grader.grading.plan import Plan
from grader.grading.pool import Pool
from grader.grading.store import SavedResults, digest_of
from grader.results import Adjustment, Flag, SubmissionResult, Unaided
from grader.submission.handins import Handin
from grader.submission.uploads import NoSuchFile, Received

FROM_THE_DOWNLOAD = "download"  # In place of a step, for a flag on an entry's name.
_FROM_THE_KIT = re.compile(r"(^|/)(pytest\.ini|ladder\.toml|pictures/\w+\.html|onlinetext\.html)$")
_MAY_HOLD_CODE = re.compile(r"(?i)\.(py\w*|ipynb|txt|7z|rar|gz|bz2|xz|zip|tar|tgz)\b")


class Finished(NamedTuple):
    result: SubmissionResult
    reused: bool  # From an earlier run.


class Run:
    def __init__(
        self,
        plan: Plan,
        pool: Callable[[], Pool],
        saved: SavedResults,
        keep: Callable[[str, Received], None],
    ) -> None:
        """`pool` is called only if something has to be graded. `keep` gets each hand-in's files."""
        self._plan, self._pool, self._saved, self._keep = plan, pool, saved, keep
        self._turns: dict[Path, threading.Lock] = {}
        self._graded_now: set[Path] = set()

    def grade(
        self, handins: Sequence[Handin], adjustments: Mapping[str, Adjustment], threads: int
    ) -> Iterator[Finished]:
        """Each thread holds one submission at a time, so memory does not grow with the class."""
        uses = [adjustments.get(handin.id, Adjustment()).use for handin in handins]
        executor = ThreadPoolExecutor(threads)
        try:
            futures = [executor.submit(self._finish, *job) for job in zip(handins, uses)]
            yield from (future.result() for future in as_completed(futures))
        finally:
            executor.shutdown(wait=False, cancel_futures=True)

    def _finish(self, handin: Handin, use: str) -> Finished:
        result, reused = self._mark(handin, use)
        if use:
            unaided = self._mark(handin, "").result
            without = Unaided(unaided.earned, unaided.student.late, unaided.student.submitted)
            result = replace(result, without_use=without, adjustment=Adjustment(use=use))
        flags = (*(Flag(doubt, FROM_THE_DOWNLOAD) for doubt in handin.doubts), *result.flags)
        return Finished(replace(result, id=handin.id, flags=flags), reused)

    def _mark(self, handin: Handin, use: str) -> Finished:
        try:
            received = handin.receive(use)
        except NoSuchFile:
            raise
        except Exception as error:  # One strange archive must not stop the class.
            is_theirs = isinstance(error, BadInput | OSError)
            failed = self._plan.ungraded(handin.id, "unreadable", str(error))
            if not is_theirs:
                failed = self._plan.ungraded(handin.id, "grader-error", repr(error))
            return Finished(replace(failed, student=handin.student), False)
        self._keep(digest := _digest(received), received)
        result, reused = self._graded(handin.id, received.to_grade())
        result = replace(result, handin=digest, student=handin.student)
        return Finished(with_the_unused(_as_late_as_its_code(result, received), received), reused)

    def _graded(self, id: str, files: Mapping[str, bytes]) -> Finished:
        place = self._saved.place_for(files)
        # Identical work is graded once, so it cannot get two different marks.
        with self._turns.setdefault(place, threading.Lock()):
            if result := self._saved.load(place):
                return Finished(result, reused=place not in self._graded_now)
            result = self._pool().grade(id, files)
            if result.status != "grader-error":
                self._saved.save(place, result)
                self._graded_now.add(place)
            return Finished(result, reused=False)


def _digest(received: Received) -> str:
    """Of the files, and of how they were handed in, since equal files may differ in lateness."""
    contents = [digest_of(haul.files) for _, haul in received.hauls]
    return digest_of({"": json.dumps([contents, received.listing()]).encode()})[:24]


def _as_late_as_its_code(result: SubmissionResult, received: Received) -> SubmissionResult:
    origins = received.origins
    uploads = [origins[name] for name in result.used if name in origins] or list(origins.values())
    late, submitted = any(u.late for u in uploads), max(u.attempt for u in uploads) or None
    return replace(result, student=replace(result.student, late=late, submitted=submitted))


def with_the_unused(result: SubmissionResult, received: Received) -> SubmissionResult:
    replaced = [f"{name} (another upload counts)" for name in received.replaced]
    if result.earned == result.max_score:
        return replace(result, unused=tuple(replaced[:20]))  # Lateness may yet cost marks.
    others = [name for name in received.unused if not _FROM_THE_KIT.search(name)]
    unused = (*result.unused, *replaced, *others)[:20]
    is_blank = any(not step.score for step in result.steps)
    flagged = {flag.value for flag in result.flags}
    doubtful = [n for n in unused if n not in flagged and (is_blank or _MAY_HOLD_CODE.search(n))]
    cause = f"Handed in but not used: {', '.join(doubtful)}."
    flag = Flag(cause, "", "use", received.replaced[-1]) if received.replaced else Flag(cause)
    return replace(result, unused=unused, flags=(*result.flags, flag) if doubtful else result.flags)
