"""The files that a worker's pytest collects.

It gets copies, since it would look into the folders above the originals.
"""

from grader.errors import BadInput
from grader.grading.plan import Plan

_DECLARED = """\
from grader.checks.course_rules import declared_tests

globals().update(declared_tests({module!r}, {functions!r}, hidden={hidden}))
"""


def check_files(plan: Plan) -> dict[str, bytes]:
    files = {"pytest.ini": b"[pytest]\npythonpath = extra\n"}
    if plan.own_tests:
        return files | {f"own/{name}": data for name, data in plan.own_tests.items()}
    for step in map(plan.course.find, plan.steps):
        if not step.rules.exists():
            raise BadInput(f"{step.rules} is missing.")
        functions = [function.name for function in step.functions]
        for folder in ["public"] if plan.seed is None else ["public", "hidden"]:
            if step.tests(folder).exists():
                files[f"tests/{folder}/test_{step.file}"] = step.tests(folder).read_bytes()
            text = _DECLARED.format(
                module=step.module, functions=functions, hidden=folder == "hidden"
            )
            files[f"tests/{folder}/test_declared_{step.file}"] = text.encode()
    return files | {f"extra/{name}": data for name, data in plan.extra_checks.items()}
