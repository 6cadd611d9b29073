"""Builds Gradescope's autograder zip. This module is also what that zip runs."""

import json
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from dateutil.parser import isoparse

from grader import storage
from grader.checking.worker import Worker
from grader.classroom.downloads.students import individuals
from grader.classroom.downloads.uploads import choose, read_uploads
from grader.classroom.extra_checks import rehearse
from grader.classroom.handouts.pack import OWN_COURSE, installable, laid_in_place
from grader.classroom.lateness import in_zone, penalised, share_lost
from grader.classroom.reports.losses import about_its_points, rubric_text
from grader.classroom.run import with_the_unused
from grader.classroom.settings import Settings, read_settings
from grader.course import Course, Step
from grader.course.files import TO_GRADE, files_in
from grader.course.loading import load_course
from grader.errors import BadInput
from grader.results import CheckResult, StepResult, SubmissionResult


def autograder(settings: Settings, seed: str) -> dict[str, bytes]:
    with Worker(settings.plan(seed)) as worker:
        worker.get_ready()  # Wrong weights or extra checks show now, not after uploading.
        rehearse(worker.plan, worker.grade)
    kit = installable(laid_in_place(settings.course, lambda root: files_in(root, TO_GRADE)))
    scripts = (Path(__file__).with_name(name) for name in ("setup.sh", "run_autograder"))
    return {
        **{script.name: script.read_text("utf-8").encode() for script in scripts},
        **{f"kit/{name}": data for name, data in kit.items()},
        **settings.files(seed),
    }


def gradescope_json(course: Course, result: SubmissionResult) -> dict[str, Any]:
    unused = [f"Handed in but not used: {', '.join(result.unused)}."] if result.unused else []
    return {
        "score": result.score,
        "output": "\n".join([*result.notes, *unused]),
        "output_format": "text",  # The default would render HTML.
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "extra_data": {"status": result.status, "protections": result.protections},
        "tests": [test for step in result.steps for test in _tests(course.find(step.step), step)],
    }


def _tests(step: Step, result: StepResult) -> Iterator[dict[str, Any]]:
    if result.rubric:
        # It waits, since it tells of the hidden checks and may name the edit that mends the code.
        yield {
            "number": f"{step.number}.0",
            "name": f"{step.title}: how its {result.score} of {result.max_score} are made up",
            "score": 0,
            "max_score": 0,
            "status": "failed",
            "output": rubric_text(result),
            "output_format": "text",
            "name_format": "text",
            "visibility": "after_published",
        }
    for number, check in enumerate(result.checks, start=1):
        yield _test(step, number, check, about_its_points(check, result))


def _test(step: Step, number: int, check: CheckResult, credit: str) -> dict[str, Any]:
    return {
        "number": f"{step.number}.{number}",
        "name": f"{step.title}: {check.name}",
        "score": check.score,
        "max_score": check.max_score,
        "status": "passed" if check.passed and check.score == check.max_score else "failed",
        "output": "\n\n".join(filter(None, [check.feedback.message, credit])),
        "output_format": "text",
        "name_format": "text",
        "visibility": "after_published" if check.hidden else "visible",
    }


def with_lateness(result: SubmissionResult, settings: Settings, metadata: Path) -> SubmissionResult:
    """The note gives a share, since the points that were taken would tell the hidden total."""
    try:
        told = json.loads(metadata.read_bytes())
        settings = replace(settings, due=_deadline(told, settings))
        student = replace(result.student, submitted=isoparse(told["created_at"]).isoformat())
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        note = "It is not known whether this was late, since Gradescope's times cannot be read. "
        note += "No points were taken. Please tell your instructor."
        return replace(result, notes=(*result.notes, note)) if settings.penalises else result
    result = penalised(replace(result, student=student), settings)
    share, days = share_lost(result.student, settings), result.student.days_late or 0
    late = f"It was {days:.1f} days late" if days >= 0.1 else "It was late"
    note = f"{late}, which costs {share * 100:g}% of the mark."
    return replace(result, notes=(note, *result.notes)) if share else result


def _deadline(told: dict[str, Any], settings: Settings) -> datetime:
    """`due` stands in for the assignment's deadline. A group has the latest of its members'."""
    usual = (told.get("assignment") or {}).get("due_date") or ""
    own = [(user.get("assignment") or {}).get("due_date") for user in told.get("users") or [{}]]
    if not settings.due:
        return max(isoparse(time or usual) for time in own)
    # An extension never brings `due` forward.
    extended = [t for t in map(isoparse, filter(None, own)) if not usual or t != isoparse(usual)]
    return max([in_zone(settings.due, settings.timezone or settings.due.tzinfo), *extended])


def main() -> None:
    own = Path("source", "kit", OWN_COURSE)
    course = load_course(own if own.exists() else None)
    settings = read_settings(Path("source/settings.toml"), course)
    plan = replace(
        settings.plan(settings.seed or ""), runs_all=True
    )  # Students see the public ones.
    [uploaded] = individuals([Path("submission")])
    try:
        selection = choose(course, read_uploads(uploaded.uploads))
    except BadInput as problem:
        result = plan.ungraded(uploaded.id, "unreadable", str(problem))
    else:
        with Worker(plan) as worker:
            result = with_the_unused(worker.grade(uploaded.id, selection.to_grade()), selection)
    result = with_lateness(result, settings, Path("submission_metadata.json"))
    storage.write(Path("results/results.json"), json.dumps(gradescope_json(course, result)))


if __name__ == "__main__":
    main()
