"""`ladder grade`, from the hand-ins to the published folder."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from grader.assignment import adjustments
from grader.assignment.changes import setting_changes
from grader.assignment.folder import Folder
from grader.assignment.kept import keep, kept
from grader.assignment.publishing import decided, publish
from grader.errors import BadInput
from grader.grading.plan import Plan
from grader.grading.pool import Pool
from grader.grading.rehearsal import rehearse
from grader.grading.run import FROM_THE_DOWNLOAD, Finished, Run
from grader.grading.settings import Settings
from grader.grading.store import SavedResults, kept_seed
from grader.results import Flag, SubmissionResult
from grader.submission.answers import Submission
from grader.submission.handins import Handin
from grader.submission.likeness import shapes_of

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
    has_seed = (folder.root / "seed.json").exists()
    settings = replace(settings, seed=kept_seed(folder.root, settings.seed))
    plan = settings.plan(settings.seed or "")
    earlier, unchanged = _carried_over(folder, handins, plan)
    folder.memory.is_class |= is_class
    everyone = [*handins, *earlier]
    students = {h.id: h.student for h in everyone} | {r.id: r.student for r in unchanged}
    decisions, rows = adjustments.read_adjustments(folder.root, students, plan.max_score)
    for handin in (one for one in everyone if one.id in decisions and decisions[one.id].use):
        _try_the_choice(folder, handin, decisions[handin.id].use, rows[handin.id])
    news = _news(folder, settings, has_seed)
    with closing(LazyPool(plan, opener)) as pool:
        saved = SavedResults(folder.root, plan)
        run = Run(plan, pool, saved, lambda digest, files: keep(folder.handin_file(digest), files))
        progress = run.grade(everyone, decisions, threads or pool().size)
        finished = {one.result.id: one for one in shown(progress, len(everyone))}
    graded = [*(finished[handin.id].result for handin in everyone), *unchanged]
    reused = sum(one.reused for one in finished.values())
    if reused < len(finished) and folder.memory.is_class:
        folder.memory.reference_shapes = _reference_shapes(plan)
    in_order = sorted(graded, key=lambda r: r.id) if folder.memory.is_class else graded
    final = decided(folder, in_order, settings, decisions)
    changes = publish(folder, final, settings, news)
    is_same = [result.id for result in final] == [result.id for result in folder.results]
    return Graded(final, reused, changes, bool(changes or folder.results and not is_same))


def _carried_over(
    folder: Folder, handins: Sequence[Handin], plan: Plan
) -> tuple[list[Handin], list[SubmissionResult]]:
    """A class loses nobody. Those whose files were kept are graded again, and the rest stand."""
    ids = {handin.id for handin in handins}
    accounts = {(h.student.lms, h.student.lms_id) for h in handins if h.student.lms_id}
    old, new = ({one.student.lms for one in some} - {None} for some in (folder.results, handins))
    if old and new and old != new:
        raise BadInput(f"{folder.root} holds another platform's class. Give a new folder to --out.")
    again, unchanged = [], []
    for result in folder.results if folder.memory.is_class or not handins else ():
        if result.id in ids or (result.student.lms, result.student.lms_id) in accounts:
            continue
        absent = [_ABSENT] if handins else []
        if result.handin:
            receive = partial(kept, plan.course, folder.handin_file(result.handin))
            receive("")  # If the files are lost, stop here.
            own = [flag.cause for flag in result.flags if flag.step == FROM_THE_DOWNLOAD]
            student = replace(result.student, days_late=None)
            again.append(Handin(result.id, student, receive, tuple(dict.fromkeys(own + absent))))
        elif result.steps and result.max_score != plan.max_score:
            raise BadInput(
                f"The files of {result.id} were not kept. Give a download that has them."
            )
        else:
            flags = tuple(dict.fromkeys([*result.flags, *map(Flag, absent)]))
            unchanged.append(replace(result, flags=flags, max_score=plan.max_score))
    return again, unchanged


def _try_the_choice(folder: Folder, handin: Handin, use: str, row: int) -> None:
    try:
        handin.receive(use)
    except BadInput as problem:
        place = f"{folder.root / adjustments.FILE}, row {row}"
        raise BadInput(f"{place}: for {handin.id}, {problem}") from None


def _news(folder: Folder, settings: Settings, has_seed: bool) -> list[str]:
    if not folder.results:
        return []
    try:
        seed = kept_seed(folder.root, None) if has_seed else None
        old = replace(folder.settings(folder.course()), seed=seed)
    except BadInput:
        return ["The earlier settings cannot be read, so they may have been different."]
    return list(setting_changes(old, settings))


def _reference_shapes(plan: Plan) -> list[str]:
    steps = map(plan.course.find, plan.steps)
    files = ((step, {step.file: path.read_bytes()}) for step in steps for path in step.solutions())
    found = (shapes_of(Submission(plan.course, code), [step]) for step, code in files)
    return [shape for shapes in found for shape in shapes.values()]
