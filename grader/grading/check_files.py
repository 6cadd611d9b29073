"""The files that a worker's pytest collects.

It gets copies, since it would look into the folders above the originals.
"""

from grader.course_copy import beside_the_tests
from grader.grading.plan import Plan


def folders_of(plan: Plan) -> list[str]:
    """The folders in tests/ whose checks the plan runs."""
    if plan.own_tests:
        return []
    return ["public"] if plan.seed is None else ["public", "hidden"]


def check_files(plan: Plan) -> dict[str, bytes]:
    files = {"pytest.ini": b"[pytest]\npythonpath = extra\n"}
    if plan.own_tests:
        return files | {f"own/{name}": data for name, data in plan.own_tests.items()}
    for step in map(plan.course.find, plan.steps):
        for folder in folders_of(plan):
            files |= beside_the_tests(plan.course.root, folder)
            if step.tests(folder).exists():
                files[f"tests/{folder}/test_{step.file}"] = step.tests(folder).read_bytes()
    return files | {f"extra/{name}": data for name, data in plan.extra_checks.items()}
