"""Builds the autograder zip, and is what that zip runs: `python -m grader.packs.gradescope`."""

import json
from pathlib import Path
from typing import Any

from grader import storage
from grader.course import Course
from grader.course_copy import TO_GRADE, files_in
from grader.course_file import load_course
from grader.errors import BadInput
from grader.grading.requests import GetReady
from grader.grading.settings import Settings, read_settings
from grader.grading.worker import Worker
from grader.packs.kit import OWN_COURSE, installable
from grader.results import SubmissionResult
from grader.submission.handins import individuals


def autograder(settings: Settings, seed: str) -> dict[str, bytes]:
    with Worker(settings.plan(seed)) as worker:
        worker.ask(GetReady())  # Wrong weights or extra checks show now, not after uploading.
    kit = installable(settings.course, lambda root: files_in(root, TO_GRADE))
    scripts = (Path(__file__).with_name(name) for name in ("setup.sh", "run_autograder"))
    return {
        **{script.name: script.read_text("utf-8").encode() for script in scripts},
        **{f"kit/{name}": data for name, data in kit.items()},
        **settings.files(seed),
    }


def gradescope_json(course: Course, result: SubmissionResult) -> dict[str, Any]:
    tests = [
        {
            "number": f"{course.find(step.step).number}.{number}",
            "name": f"{course.find(step.step).title}: {check.name}",
            "score": check.score,
            "max_score": check.max_score,
            "status": "passed" if check.passed and check.counts else "failed",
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
        "output": "\n".join(result.notes),
        "output_format": "text",  # The default would render HTML.
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "extra_data": {"status": result.status, "protections": result.protections},
        "tests": tests,
    }


def main() -> None:
    own = Path("source", "kit", OWN_COURSE)
    course = load_course(own if own.exists() else None)
    settings = read_settings(Path("source/settings.toml"), course)
    plan = settings.plan(settings.seed or "")
    [handin] = individuals([Path("submission")])
    try:
        files = handin.read()
    except BadInput as problem:
        result = plan.ungraded(handin.id, "unreadable", str(problem))
    else:
        with Worker(plan) as worker:
            result = worker.grade(handin.id, files)
    storage.write(Path("results/results.json"), json.dumps(gradescope_json(course, result)))


if __name__ == "__main__":
    main()
