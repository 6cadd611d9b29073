"""`ladder grade`, from the record to the published folder."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from grader.checking.plan import Plan
from grader.checking.worker import Pool
from grader.classroom import adjustments
from grader.classroom.deciding import decided, in_the_marks
from grader.classroom.folder import Folder
from grader.classroom.lateness import penalised
from grader.classroom.mends import history_of, mends_of, take_edits
from grader.classroom.publishing import begin, publish
from grader.classroom.record import Member
from grader.classroom.run import ClassRun, Finished, Job, LazyPool
from grader.classroom.saved_results import SavedResults, kept_seed
from grader.classroom.settings import Settings
from grader.errors import BadInput
from grader.results import FROM_THE_DOWNLOAD, Adjustment, Flag, SubmissionResult
from grader.submission.answers import Submission, shapes_of


class Graded(NamedTuple):
    results: list[SubmissionResult]
    reused: int
    changes: list[str]
    replaced: bool  # Different results were there before.


def begun(folder: Folder, settings: Settings) -> Settings:
    """The settings with their seed. A new folder stores both first, in case its run is stopped."""
    settings = replace(settings, seed=kept_seed(folder.root, settings.seed))
    if not folder.results_file.exists():
        begin(folder, settings)
    return settings


def grade_into(
    folder: Folder,
    settings: Settings,
    opener: Callable[[Plan, int], Pool],
    threads: int | None,
    shown: Callable[[Iterator[Finished], int], Iterable[Finished]],
) -> Graded:
    """Grades what counts in the folder's record. Without `threads`, the pool says how many."""
    plan = settings.plan(settings.seed or "")
    take_edits(folder, plan)
    members, decisions, rows = in_the_marks(folder, plan.max_score)
    stored = {one.id: result for one in members if (result := _as_stored(folder, plan, one))}
    jobs = [_job(folder, plan, one, decisions, rows) for one in members if one.id not in stored]
    size = min(threads or len(jobs), len(jobs)) or 1
    with closing(LazyPool(plan, partial(opener, plan, size))) as pool:
        saved = SavedResults(folder.root, plan)
        run = ClassRun(plan, pool, saved, lambda result: bool(penalised(result, settings).penalty))
        finished = list(shown(run.grade(jobs, size if threads else pool().size), len(jobs)))
    reused = sum(one.reused for one in finished)
    if reused < len(finished) and len(members) > 1:
        folder.memory.reference_shapes = _reference_shapes(plan)
    graded = stored | {one.result.id: one.result for one in finished}
    final = decided(folder, [graded[member.id] for member in members], settings, decisions)
    changes = publish(folder, final, settings)
    is_same = [result.id for result in final] == [result.id for result in folder.results]
    return Graded(final, reused, changes, bool(changes or folder.results and not is_same))


def _as_stored(folder: Folder, plan: Plan, member: Member) -> SubmissionResult | None:
    """The result that stands, for a student whose files an earlier release did not keep."""
    if any(one.files for _, one in member.seen) or mends_of(folder, member.id, member.student):
        return None
    was = member.student.entry_in(folder.by_id, member.id)
    if not was or was.steps and was.max_score != plan.max_score:
        raise BadInput(f"The files of {member.id} were not kept. Give a download that has them.")
    flags = dict.fromkeys([*was.flags, *(Flag(one, FROM_THE_DOWNLOAD) for one in member.doubts)])
    return replace(was, id=member.id, flags=tuple(flags), max_score=plan.max_score)


def _job(
    folder: Folder,
    plan: Plan,
    member: Member,
    decisions: Mapping[str, Adjustment],
    rows: Mapping[str, int],
) -> Job:
    """A new `use` must fit. One that new work has outdated is set aside, and flagged later."""
    use = adjustments.without_review(decisions.get(member.id, Adjustment()))[0].use
    was = member.student.entry_in(folder.by_id, member.id)
    history = partial(history_of, folder, plan, member)
    try:
        if use:
            history().under(use)
    except BadInput as problem:
        if not was or use not in (adjustments.last_use(was), *(one.use for one in was.choices)):
            place = f"{folder.root / adjustments.FILE}, row {rows[member.id]}"
            raise BadInput(f"{place}: for {member.id}, {problem}") from None
        use = ""
    return Job(member.id, member.student, member.doubts, history, use)


def _reference_shapes(plan: Plan) -> list[str]:
    steps = map(plan.course.find, plan.steps)
    files = ((step, {step.file: path.read_bytes()}) for step in steps for path in step.solutions())
    found = (shapes_of(Submission(plan.course, code), [step]) for step, code in files)
    return [shape for shapes in found for shape in shapes.values()]
