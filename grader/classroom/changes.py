"""Says what has changed since the last run: which settings, and whose marks and why."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from grader.classroom.reports.review import line_about
from grader.classroom.settings import Settings
from grader.course import BUILT_IN
from grader.results import SubmissionResult
from grader.storage import digest_of

_CHECK = "extra_checks/"
_OF_LATENESS = {"due", "grace", "timezone", "late_penalty", "late_penalty_per_day"}


def facts_of(settings: Settings) -> dict[str, str]:
    """The settings in a form to compare, which does not give the seed away."""
    hidden = {_CHECK + name: data for name, data in settings.extra_checks.items()}
    hidden |= {"seed": settings.seed.encode()} if settings.seed else {}
    digests = {key: digest_of({"": data})[:12] for key, data in hidden.items()}
    root = settings.course.root
    return {
        **settings.spelled(),
        **digests,
        "course": "built in" if root == BUILT_IN else root.name,
    }


def changed_keys(before: Mapping[str, str], after: Mapping[str, str]) -> list[str]:
    return [key for key in {**before, **after} if before.get(key) != after.get(key)]


def needs_grading(keys: Collection[str]) -> bool:
    return not _OF_LATENESS.issuperset(keys)


def setting_changes(before: Mapping[str, str], after: Mapping[str, str]) -> Iterator[str]:
    keys = changed_keys(before, after)
    for key in (key for key in keys if key != "seed" and not key.startswith(_CHECK)):
        yield f"{key} was {before.get(key, 'not set')}, and is now {after.get(key, 'not set')}."
    if checks := sorted(key.removeprefix(_CHECK) for key in keys if key.startswith(_CHECK)):
        yield f"The extra checks have changed: {', '.join(checks)}."
    if "seed" in keys:
        yield "The seed has changed, and so have the hidden cases."


def moved_marks(
    before: Sequence[SubmissionResult], after: Sequence[SubmissionResult], keys: Collection[str]
) -> Iterator[str]:
    """`keys` are those of the settings that have changed."""
    old = {result.id: result for result in before}
    for now in after:
        was = now.student.entry_in(old, now.id)
        if was and was.id != now.id:
            yield line_about(now.id, f"the same student as {was.id}, under another name")
        if was and was.score != now.score:
            marks = " → ".join("no mark" if r.score is None else str(r.score) for r in (was, now))
            yield line_about(now.id, f"{marks} ({_causes(was, now, keys)})")


def _causes(was: SubmissionResult, now: SubmissionResult, keys: Collection[str]) -> str:
    are_files_known = bool(was.handin or not was.steps)  # The first release kept none.
    is_new_work = are_files_known and was.handin != now.handin
    is_same_code = not is_new_work and was.adjustment.use == now.adjustment.use
    is_regraded = (was.earned, was.status) != (now.earned, now.status)
    is_later = (was.student.days_late or 0, was.student.late) != (
        now.student.days_late or 0,
        now.student.late,
    )
    is_a_new_rule = was.penalty != now.penalty and not _OF_LATENESS.isdisjoint(keys)
    had_none = {step.step for step in was.steps if not step.rubric}
    rubrics = [step for step in now.steps if step.rubric and step.step in had_none]
    is_by_method = is_same_code and is_regraded and rubrics
    causes = {
        f"it is now marked for method, in {', '.join(s.step for s in rubrics)}": is_by_method,
        "adjustments.csv": was.adjustment._replace(comment="")
        != now.adjustment._replace(comment=""),
        "different files were handed in": is_new_work,
        "your mended files": (was.mend and was.mend.files) != (now.mend and now.mend.files),
        "the settings": is_a_new_rule or is_regraded and needs_grading(keys),
        "lateness": is_later and was.penalty != now.penalty and not is_a_new_rule,
        "the grader had failed": was.status == "grader-error" and is_same_code,
        "the grader failed": now.status == "grader-error",
    }
    unknown = "the kit or the course" if are_files_known else "the files, the kit or the course"
    return ", and ".join(c for c, holds in causes.items() if holds) or f"{unknown} has changed"
