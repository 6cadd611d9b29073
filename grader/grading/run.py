"""Grades many hand-ins on a pool, and saves each result as it is finished."""

import json
import re
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from grader.errors import BadInput
from grader.grading import choices
from grader.grading.choices import UNMENDED, Work
from grader.grading.plan import Plan
from grader.grading.pool import Pool
from grader.grading.store import SavedResults, digest_of
from grader.results import Adjustment, Choice, Flag, Mend, Student, SubmissionResult, Unaided
from grader.submission.handins import Handin
from grader.submission.uploads import Received

FROM_THE_DOWNLOAD = "download"  # In place of a step, for a flag on an entry's name.
_FROM_THE_KIT = re.compile(r"(^|/)(pytest\.ini|ladder\.toml|pictures/\w+\.html|onlinetext\.html)$")
_MAY_HOLD_CODE = re.compile(r"(?i)\.(py\w*|ipynb|7z|rar|gz|bz2|xz|zip|tar|tgz)\b[^/]*$|solutions/ ")


class Job(NamedTuple):
    """A hand-in, and what its instructor has said about which code counts."""

    handin: Handin
    use: str = ""
    mends: Mapping[str, bytes] = {}


class Finished(NamedTuple):
    result: SubmissionResult
    reused: bool  # From an earlier run.


@dataclass
class Run:
    plan: Plan
    pool: Callable[[], Pool]  # Called only if something has to be graded.
    saved: SavedResults
    keep: Callable[[str, Received], None]  # Is given each hand-in's digest and files.
    is_penalised: Callable[[SubmissionResult], bool]

    def __post_init__(self) -> None:
        self._turns: dict[Path, threading.Lock] = {}
        self._graded_now: set[Path] = set()

    def grade(self, jobs: Sequence[Job], threads: int) -> Iterator[Finished]:
        """Each thread holds one submission at a time, so memory does not grow with the class."""
        executor = ThreadPoolExecutor(threads)
        try:
            futures = [executor.submit(self._finish, job) for job in jobs]
            yield from (future.result() for future in as_completed(futures))
        finally:
            executor.shutdown(wait=False, cancel_futures=True)

    def _finish(self, job: Job) -> Finished:
        handin, digest, hauls = job.handin, "", []
        try:
            received = handin.receive("")
        except (BadInput, OSError) as error:
            result = self.plan.ungraded(handin.id, "unreadable", str(error))
        except Exception as error:  # One strange archive must not stop the class.
            result = self.plan.ungraded(handin.id, "grader-error", repr(error))
        else:
            self.keep(digest := handin_digest(received), received)
            hauls = received.hauls
        if hauls or job.mends:
            result, reused = self._with_choices(job, Work(self.plan, hauls, job.mends))
        else:
            result, reused = replace(result, student=handin.student), False
        flags = (*(Flag(doubt, FROM_THE_DOWNLOAD) for doubt in handin.doubts), *result.flags)
        mend = Mend(mend_digest(job.mends), digest) if job.mends else None
        result = replace(result, id=handin.id, handin=digest, mend=mend, flags=flags)
        return Finished(result, reused)

    def _with_choices(self, job: Job, work: Work) -> Finished:
        """Grades the work that counts, and whatever else could give a better mark."""
        marked: dict[str, Finished] = {}

        def mark(use: str) -> SubmissionResult:
            if use not in marked:
                marked[use] = self._mark(job.handin.id, job.handin.student, work, use)
            return marked[use].result

        result = replace(mark(job.use), adjustment=Adjustment(use=job.use))
        if job.use or job.mends:
            unaided = mark(UNMENDED if job.mends else "") if work.hauls else None
            student = unaided.student if unaided else job.handin.student
            without = Unaided(unaided.earned if unaided else 0, student.late, student.submitted)
            result = replace(result, without_use=without)
        found = tuple(
            _choice(use, about, mark(use))
            for use, about in choices.worth_grading(work, mark, self.is_penalised)
            if use != job.use and mark(use).status == "graded"
        )
        flags = tuple(flag for flag in result.flags if flag.column != "use")
        if faults := [one.result for one in marked.values() if one.result.score is None]:
            flags += (Flag(f"The grader failed on some of this work: {faults[0].notes[0]}"),)
        return Finished(replace(result, choices=found, flags=flags), marked[job.use].reused)

    def _mark(self, id: str, student: Student, work: Work, use: str) -> Finished:
        received, files = work.under(use)
        result, reused = self._graded(id, files)
        if mended := [name for name in result.used if files.get(name) == work.mends.get(name, b"")]:
            note = f"Your instructor mended {', '.join(mended)}."
            result = replace(result, notes=(note, *result.notes))
        result = _as_late_as_its_code(replace(result, student=student), received)
        return Finished(with_the_unused(result, received), reused)

    def _graded(self, id: str, files: Mapping[str, bytes]) -> Finished:
        place = self.saved.place_for(files)
        # Identical work is graded once, so it cannot get two different marks.
        with self._turns.setdefault(place, threading.Lock()):
            if result := self.saved.load(place):
                return Finished(result, reused=place not in self._graded_now)
            result = self.pool().grade(id, files)
            if result.status != "grader-error":
                self.saved.save(place, result)
                self._graded_now.add(place)
            return Finished(result, reused=False)


def handin_digest(received: Received) -> str:
    """Of the files, and of how they were handed in, since equal files may differ in lateness."""
    contents = [digest_of(haul.files) for _, haul in received.hauls]
    return digest_of({"": json.dumps([contents, received.listing()]).encode()})[:24]


def mend_digest(mends: Mapping[str, bytes]) -> str:
    return digest_of(mends)[:24] if mends else ""


def _choice(use: str, about: str, result: SubmissionResult) -> Choice:
    student = result.student
    return Choice(use, about, result.earned, student.late, student.submitted, result.graded_code)


def _as_late_as_its_code(result: SubmissionResult, received: Received) -> SubmissionResult:
    origins = received.origins
    uploads = [origins[name] for name in result.used if name in origins] or list(origins.values())
    if not uploads:
        return result
    late, submitted = any(u.late for u in uploads), max(u.attempt for u in uploads) or None
    return replace(result, student=replace(result.student, late=late, submitted=submitted))


def with_the_unused(result: SubmissionResult, received: Received) -> SubmissionResult:
    replaced = [f"{name} (another upload counts)" for name in received.replaced]
    if result.earned == result.max_score:
        return replace(result, unused=tuple(replaced[:20]))  # Lateness may yet cost marks.
    others = [name for name in received.unused if not _FROM_THE_KIT.search(name)]
    unused = (*result.unused, *replaced, *others)[:20]
    doubtful = [name for name in others if _MAY_HOLD_CODE.search(name)][:20]
    flags = [Flag(f"Handed in but not used: {', '.join(doubtful)}.")] if doubtful else []
    return replace(result, unused=unused, flags=(*result.flags, *flags))
