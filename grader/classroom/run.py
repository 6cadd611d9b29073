"""Grades many hand-ins on a pool, and saves each result as it is finished."""

import re
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from grader.checking.plan import Plan
from grader.checking.worker import Pool
from grader.classroom import choices
from grader.classroom.choices import UNMENDED, UploadHistory
from grader.classroom.downloads.platforms import recognise
from grader.classroom.downloads.uploads import UploadSelection, in_full
from grader.classroom.extra_checks import rehearse
from grader.classroom.saved_results import SavedResults
from grader.errors import BadInput
from grader.results import (
    FROM_THE_DOWNLOAD,
    Adjustment,
    AutomaticMark,
    Choice,
    Flag,
    MendDigests,
    Student,
    SubmissionResult,
)
from grader.storage import digest_of

_SEEN_BEFORE = (
    "The latest download has files that an earlier one had too. It gives no times, so those that "
    "came in between still count."
)
_BROUGHT_BACK = "the files in the latest download (they are the same as an earlier upload)"
_FROM_THE_KIT = re.compile(r"(^|/)(pytest\.ini|ladder\.toml|pictures/\w+\.html|onlinetext\.html)$")
_MAY_HOLD_CODE = re.compile(r"(?i)\.(py\w*|ipynb|7z|rar|gz|bz2|xz|zip|tar|tgz)\b[^/]*$|solutions/ ")


class LazyPool:
    """Opens the pool at the first need, and rehearses the extra checks before anyone uses it."""

    def __init__(self, plan: Plan, opener: Callable[[], Pool]) -> None:
        self._plan, self._opener, self._lock = plan, opener, threading.Lock()
        self._pool: Pool | None = None
        self._failure: Exception | None = None

    def __call__(self) -> Pool:
        with self._lock:
            if not (self._pool or self._failure):
                try:
                    self._pool = self._opener()
                    self._pool.get_ready()
                    rehearse(self._plan, self._pool.grade)
                except Exception as failure:
                    self._failure = failure
            if self._failure or not self._pool:
                raise self._failure or BadInput("The run has ended.")
            return self._pool

    def close(self) -> None:
        self._failure = self._failure or BadInput("The run has ended.")
        if self._pool:
            self._pool.close()


class Job(NamedTuple):
    """A student, and what their instructor has said about which code counts."""

    id: str
    student: Student
    doubts: Sequence[str]
    history: Callable[[], UploadHistory]  # Nothing is read before.
    use: str = ""


class Finished(NamedTuple):
    result: SubmissionResult
    reused: bool  # From an earlier run.


@dataclass
class ClassRun:
    plan: Plan
    pool: Callable[[], Pool]  # Called only if something has to be graded.
    saved: SavedResults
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
        history = job.history()
        result, reused = self._with_choices(job, history)
        doubts = [*job.doubts, *[_SEEN_BEFORE] * history.is_back]
        flags = (*(Flag(doubt, FROM_THE_DOWNLOAD) for doubt in doubts), *result.flags)
        mend = MendDigests(mend_digest(history.mends), history.handin) if history.mends else None
        unused = (*result.unused, *[_BROUGHT_BACK] * (history.is_back and not job.use))
        result = replace(
            result, id=job.id, handin=history.handin, mend=mend, flags=flags, unused=unused
        )
        return Finished(result, reused)

    def _with_choices(self, job: Job, history: UploadHistory) -> Finished:
        """Grades the work that counts, and whatever else could give a better mark."""
        marked: dict[str, Finished] = {}

        def mark(use: str) -> SubmissionResult:
            if use not in marked:
                marked[use] = self._mark(job.id, job.student, history, use)
            return marked[use].result

        result = replace(mark(job.use), adjustment=Adjustment(use=job.use))
        if job.use or history.mends:
            automatic = mark(UNMENDED if history.mends else "")
            without = AutomaticMark(
                automatic.earned, automatic.student.late, automatic.student.submitted
            )
            result = replace(result, without_use=without)
        found = tuple(
            _choice(use, about, mark(use))
            for use, about in choices.worth_grading(history, mark, self.is_penalised)
            if use != job.use and mark(use).status == "graded"
        )
        flags = tuple(flag for flag in result.flags if flag.column != "use")
        if faults := [one.result for one in marked.values() if one.result.score is None]:
            flags += (Flag(f"The grader failed on some of this work: {faults[0].notes[0]}"),)
        return Finished(replace(result, choices=found, flags=flags), marked[job.use].reused)

    def _mark(self, id: str, student: Student, history: UploadHistory, use: str) -> Finished:
        try:
            selection, files = history.under(use)
        except BadInput as problem:
            unreadable = self.plan.ungraded(id, "unreadable", str(problem))
            return Finished(replace(unreadable, student=student), reused=False)
        result, reused = self._graded(id, files)
        if mended := [
            name for name in result.used if files.get(name) == history.mends.get(name, b"")
        ]:
            note = f"Your instructor mended {', '.join(mended)}."
            result = replace(result, notes=(note, *result.notes))
        if _holds_a_download(files):
            several = Flag(
                "It seems to hold several students' work. Give a whole download to --class."
            )
            result = replace(result, flags=(several, *result.flags))
        result = _as_late_as_its_code(replace(result, student=student), selection)
        return Finished(with_the_unused(result, selection), reused)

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


def _holds_a_download(files: Mapping[str, bytes]) -> bool:
    tops = sorted({name.partition("/")[0] for name in files if not name.startswith(".")})
    return len({label.id for label in recognise(tops).values()}) > 1


def mend_digest(mends: Mapping[str, bytes]) -> str:
    return digest_of(mends)[:24] if mends else ""


def _choice(use: str, about: str, result: SubmissionResult) -> Choice:
    student = result.student
    return Choice(use, about, result.earned, student.late, student.submitted, result.graded_code)


def _as_late_as_its_code(result: SubmissionResult, selection: UploadSelection) -> SubmissionResult:
    origins = selection.origins
    uploads = [origins[name] for name in result.used if name in origins] or list(origins.values())
    if not uploads:
        return result
    late, submitted = any(u.late for u in uploads), max(u.attempt for u in uploads) or None
    return replace(result, student=replace(result.student, late=late, submitted=submitted))


def with_the_unused(result: SubmissionResult, selection: UploadSelection) -> SubmissionResult:
    """Names what was handed in and played no part. At full marks, other kinds of file are not."""
    replaced = [f"{name} (another upload counts)" for name in selection.replaced]
    newer = _newer(result, selection)
    unused = [*newer.values(), *(name for name in result.unused if name not in newer), *replaced]
    if result.earned == result.max_score:
        return replace(result, unused=tuple(unused[:20]))
    others = [n for n in selection.unused if not _FROM_THE_KIT.search(n) and n not in newer]
    doubtful = [name for name in selection.unused if _MAY_HOLD_CODE.search(name)][:20]
    flags = [Flag(f"Handed in but not used: {', '.join(doubtful)}.")] if doubtful else []
    return replace(result, unused=(*unused, *others)[:20], flags=(*result.flags, *flags))


def _newer(result: SubmissionResult, selection: UploadSelection) -> dict[str, str]:
    """Words for each file that was uploaded after all those that hold an answer."""
    used = [selection.origins[name] for name in result.used if name in selection.origins]
    last = max(((upload.attempt, upload.number) for upload in used), default=None)
    return {
        name: f"{in_full(upload, name)} (it is newer, but no answer in it was used)"
        for upload, contents in selection.opened
        if last and (upload.attempt, upload.number) > last
        for name in [*contents.files, *contents.others[:3]]
        if in_full(upload, name) not in selection.replaced
    }
