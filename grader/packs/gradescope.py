"""Builds the autograder zip, and is what that zip runs: `python -m grader.packs.gradescope`."""

import json
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from grader import storage
from grader.assignment.lateness import penalised
from grader.course import Course
from grader.course_copy import TO_GRADE, files_in
from grader.course_file import load_course
from grader.errors import BadInput
from grader.grading.rehearsal import rehearse
from grader.grading.requests import GetReady
from grader.grading.run import with_the_unused
from grader.grading.settings import Settings, read_settings
from grader.grading.worker import Worker
from grader.packs.kit import OWN_COURSE, installable
from grader.reports.pages import sums
from grader.results import SubmissionResult
from grader.submission.handins import individuals


def autograder(settings: Settings, seed: str) -> dict[str, bytes]:
    with Worker(settings.plan(seed)) as worker:
        worker.ask(GetReady())  # Wrong weights or extra checks show now, not after uploading.
        rehearse(worker.plan, worker.grade)
    kit = installable(settings.course, lambda root: files_in(root, TO_GRADE))
    scripts = (Path(__file__).with_name(name) for name in ("setup.sh", "run_autograder"))
    return {
        **{script.name: script.read_text("utf-8").encode() for script in scripts},
        **{f"kit/{name}": data for name, data in kit.items()},
        **settings.files(seed),
    }


def gradescope_json(course: Course, result: SubmissionResult) -> dict[str, Any]:
    unused = [f"Handed in but not used: {', '.join(result.unused)}."] if result.unused else []
    tests = [
        {
            "number": f"{course.find(step.step).number}.{number}",
            "name": f"{course.find(step.step).title}: {check.name}",
            "score": check.score,
            "max_score": check.max_score,
            "status": "passed" if check.passed and check.score == check.max_score else "failed",
            "output": check.feedback.message,
            "output_format": "text",
            "name_format": "text",
            "visibility": "after_published" if check.hidden else "visible",
        }
        for step in result.steps
        for number, check in enumerate(step.checks, start=1)
    ]
    return {
        "score": result.score,
        "output": "\n".join([*sums(result), *result.notes, *unused]),
        "output_format": "text",  # The default would render HTML.
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "extra_data": {"status": result.status, "protections": result.protections},
        "tests": tests,
    }


def _with_lateness(result: SubmissionResult, settings: Settings) -> SubmissionResult:
    """Without `due`, the assignment's own deadline counts."""
    try:
        told = json.loads(Path("submission_metadata.json").read_bytes())
        due = settings.due or datetime.fromisoformat(_iso(told["assignment"]["due_date"]))
        student = replace(result.student, submitted=_iso(told["created_at"]))
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        unknown = ["It is not known whether this was late."] if settings.penalises else []
        return replace(result, notes=(*result.notes, *unknown))
    return penalised(replace(result, student=student), replace(settings, due=due))


def _iso(time: str) -> str:
    return time.replace("Z", "+00:00")  # Python 3.10 does not read a Z.


def main() -> None:
    own = Path("source", "kit", OWN_COURSE)
    course = load_course(own if own.exists() else None)
    settings = read_settings(Path("source/settings.toml"), course)
    plan = settings.plan(settings.seed or "")
    [handin] = individuals(course, [Path("submission")])
    try:
        received = handin.receive("")
    except BadInput as problem:
        result = plan.ungraded(handin.id, "unreadable", str(problem))
    else:
        with Worker(plan) as worker:
            result = with_the_unused(worker.grade(handin.id, received.to_grade()), received)
    result = _with_lateness(result, settings)
    storage.write(Path("results/results.json"), json.dumps(gradescope_json(course, result)))


if __name__ == "__main__":
    main()
