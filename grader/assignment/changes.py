"""Says what has changed since the last run: which settings, and whose marks and why."""

from collections.abc import Iterator, Sequence

from grader.grading.settings import Settings
from grader.results import SubmissionResult


def setting_changes(old: Settings, new: Settings) -> Iterator[str]:
    before, after = old.values(), new.values()
    for key in (key for key in before | after if before.get(key) != after.get(key)):
        yield f"{key} was {before.get(key, 'not set')}, and is now {after.get(key, 'not set')}."
    names = sorted({*old.extra_checks, *new.extra_checks})
    if changed := [n for n in names if old.extra_checks.get(n) != new.extra_checks.get(n)]:
        yield f"The extra checks have changed: {', '.join(changed)}."
    if old.seed != new.seed:
        yield "The seed has changed, and so have the hidden cases."
    if old.course.root != new.course.root:
        yield f"The course is now {new.course.root}."


def moved_marks(
    before: Sequence[SubmissionResult], after: Sequence[SubmissionResult], new_settings: bool
) -> Iterator[str]:
    old = {result.id: result for result in before}
    for now in (result for result in after if result.id in old):
        was = old[now.id]
        if was.score == now.score:
            continue
        is_new_work = bool(was.handin) and was.handin != now.handin
        is_regraded = (was.earned, was.status) != (now.earned, now.status)
        causes = {
            "adjustments.csv": was.adjustment[:4] != now.adjustment[:4],
            "different files were handed in": is_new_work,
            "the settings": new_settings and (is_regraded or was.penalty != now.penalty),
            "lateness": (was.student.days_late or 0) != (now.student.days_late or 0)
            or was.student.late != now.student.late,
        }
        why = ", and ".join(cause for cause, holds in causes.items() if holds)
        marks = " → ".join("no mark" if r.score is None else str(r.score) for r in (was, now))
        yield f"{now.id}: {marks} ({why or 'the kit or the course has changed'})"
