"""`ladder grade`, from the hand-ins to the published folder."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from grader.assignment import adjustments
from grader.assignment.deciding import decided
from grader.assignment.folder import Folder
from grader.assignment.kept import keep, kept
from grader.assignment.lateness import penalised
from grader.assignment.mends import mends_of, take_edits
from grader.assignment.publishing import begin, publish
from grader.errors import BadInput
from grader.grading.choices import Work
from grader.grading.plan import Plan
from grader.grading.pool import Pool
from grader.grading.rehearsal import rehearse
from grader.grading.run import FROM_THE_DOWNLOAD, Finished, Job, Run, handin_digest
from grader.grading.settings import Settings
from grader.grading.store import SavedResults, kept_seed
from grader.reports.review import about
from grader.results import Adjustment, Flag, SubmissionResult
from grader.submission.answers import Submission
from grader.submission.handins import Handin
from grader.submission.likeness import shapes_of
from grader.submission.uploads import Received

_ABSENT = "It is not in the latest download, so the earlier files stand."


class Graded(NamedTuple):
    results: list[SubmissionResult]
    reused: int
    changes: list[str]
    replaced: bool  # Different results were there before.


class LazyPool:
    """Opens the pool at the first need, and rehearses the extra checks before anyone uses it."""

    def __init__(self, plan: Plan, opener: Callable[[Plan], Pool]) -> None:
        self._plan, self._opener, self._lock = plan, opener, threading.Lock()
        self._pool: Pool | None = None
        self._failure: Exception | None = None

    def __call__(self) -> Pool:
        with self._lock:
            if not (self._pool or self._failure):
                try:
                    self._pool = self._opener(self._plan)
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


def grade_into(
    folder: Folder,
    settings: Settings,
    handins: Sequence[Handin],
    is_class: bool,
    opener: Callable[[Plan], Pool],
    threads: int | None,
    shown: Callable[[Iterator[Finished], int], Iterable[Finished]],
) -> Graded:
    """Without `threads`, the pool says how many it can serve."""
    settings = replace(settings, seed=kept_seed(folder.root, settings.seed))
    plan = settings.plan(settings.seed or "")
    folder.memory.is_class |= is_class
    if not folder.results_file.exists():
        begin(folder, settings)
    take_edits(folder, plan)
    absent = _absent(folder, handins)
    # A few students' files are an addition to the class, and say nothing about the others.
    is_whole = len(handins) > max(1, len(absent)) or not absent
    handins = [_newest(folder, plan, handin, is_whole) for handin in handins]
    earlier, unchanged = _carried_over(folder, absent, plan, [_ABSENT] if is_whole else [])
    everyone = [*handins, *earlier]
    students = {h.id: h.student for h in everyone} | {r.id: r.student for r in unchanged}
    decisions, rows = adjustments.read_adjustments(folder.root, students, plan.max_score)
    jobs = [_job(folder, plan, one, decisions, rows) for one in everyone]
    with closing(LazyPool(plan, opener)) as pool:
        run = Run(
            plan,
            pool,
            SavedResults(folder.root, plan),
            lambda digest, files: keep(folder.handin_file(digest), files),
            lambda result: bool(penalised(result, settings).penalty),
        )
        progress = run.grade(jobs, threads or pool().size)
        finished = {one.result.id: one for one in shown(progress, len(everyone))}
    graded = [*(finished[handin.id].result for handin in everyone), *unchanged]
    reused = sum(one.reused for one in finished.values())
    if reused < len(finished) and folder.memory.is_class:
        folder.memory.reference_shapes = _reference_shapes(plan)
    in_order = sorted(graded, key=lambda r: r.id) if folder.memory.is_class else graded
    final = decided(folder, in_order, settings, decisions)
    changes = publish(folder, final, settings)
    is_same = [result.id for result in final] == [result.id for result in folder.results]
    return Graded(final, reused, changes, bool(changes or folder.results and not is_same))


def _absent(folder: Folder, handins: Sequence[Handin]) -> list[SubmissionResult]:
    """Those who are in the folder and not in the download. A class loses nobody."""
    old, new = ({one.student.lms for one in some} - {None} for some in (folder.results, handins))
    if old and new and old != new:
        raise BadInput(f"{folder.root} holds another platform's class. Give a new folder to --out.")
    ids = {handin.id for handin in handins}
    accounts = {(h.student.lms, h.student.lms_id) for h in handins if h.student.lms_id}
    return [
        result
        for result in (folder.results if folder.memory.is_class or not handins else ())
        if result.id not in ids and (result.student.lms, result.student.lms_id) not in accounts
    ]


def _newest(folder: Folder, plan: Plan, handin: Handin, is_whole: bool) -> Handin:
    """Files that were graded apart from the class outlast the download that they replaced."""
    was = folder.by_id.get(handin.id)
    superseded = folder.memory.superseded.get(handin.id, [])
    if not was or is_whole and not superseded:
        return handin
    digest = ""  # As an unreadable hand-in has.
    with suppress(Exception):  # Grading will report it.
        digest = handin_digest(handin.receive(""))
    if is_whole and digest in superseded and digest != was.handin and was.handin:
        cause = "The download has their older files, so those that you graded apart still count."
        folder.notices.append(about(handin.id, cause))
        return replace(handin, receive=partial(kept, plan.course, folder.handin_file(was.handin)))
    if is_whole:
        del folder.memory.superseded[handin.id]
    elif digest != was.handin:
        folder.memory.superseded[handin.id] = [*superseded, was.handin]
    return handin


def _carried_over(
    folder: Folder, absent: Sequence[SubmissionResult], plan: Plan, doubts: Sequence[str]
) -> tuple[list[Handin], list[SubmissionResult]]:
    """Those whose files were kept are graded again, and the rest stand."""
    again, unchanged = [], []
    for result in absent:
        own = [flag.cause for flag in result.flags if flag.step == FROM_THE_DOWNLOAD]
        student, all_doubts = (
            replace(result.student, days_late=None),
            dict.fromkeys([*own, *doubts]),
        )
        if result.handin:
            receive = partial(kept, plan.course, folder.handin_file(result.handin))
            receive("")  # If the files are lost, stop here.
            again.append(Handin(result.id, student, receive, tuple(all_doubts)))
        elif result.mend or mends_of(folder, result.id):
            again.append(Handin(result.id, student, _no_code, tuple(all_doubts)))
        elif result.steps and result.max_score != plan.max_score:
            raise BadInput(
                f"The files of {result.id} were not kept. Give a download that has them."
            )
        else:
            flags = tuple(dict.fromkeys([*result.flags, *map(Flag, doubts)]))
            unchanged.append(replace(result, flags=flags, max_score=plan.max_score))
    return again, unchanged


def _no_code(use: str) -> Received:
    raise BadInput("No code of this submission could be read.")


def _job(
    folder: Folder,
    plan: Plan,
    handin: Handin,
    decisions: Mapping[str, Adjustment],
    rows: Mapping[str, int],
) -> Job:
    """A new `use` must fit. One that new work has outdated is set aside, and flagged later."""
    use = adjustments.without_review(decisions.get(handin.id, Adjustment()))[0].use
    mends, was = mends_of(folder, handin.id), folder.by_id.get(handin.id)
    try:
        if use:
            hauls = []
            with suppress(*([BadInput] if mends else [])):
                hauls = handin.receive("").hauls
            Work(plan, hauls, mends).under(use)
    except BadInput as problem:
        if was and use in (adjustments.last_use(was), *(choice.use for choice in was.choices)):
            return Job(handin, "", mends)
        place = f"{folder.root / adjustments.FILE}, row {rows[handin.id]}"
        raise BadInput(f"{place}: for {handin.id}, {problem}") from None
    return Job(handin, use, mends)


def _reference_shapes(plan: Plan) -> list[str]:
    steps = map(plan.course.find, plan.steps)
    files = ((step, {step.file: path.read_bytes()}) for step in steps for path in step.solutions())
    found = (shapes_of(Submission(plan.course, code), [step]) for step, code in files)
    return [shape for shapes in found for shape in shapes.values()]
