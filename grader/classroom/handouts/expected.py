"""Asks a worker for what a pack holds in place of the solutions: their answers to public cases."""

from typing import TYPE_CHECKING

from grader.checking.plan import Plan
from grader.checking.worker import Worker
from grader.course import Course, Step
from grader.errors import BadInput
from grader.steps.course_rules import rules_of
from grader.steps.rules import GROWTH_SIZES
from grader.tutor.evidence import public_cases

if TYPE_CHECKING:
    from grader.checking.session import Session


def expected_files(course: Course, steps: tuple[Step, ...]) -> dict[str, bytes]:
    with Worker(Plan(course, tuple(step.id for step in steps), explain=False)) as worker:
        return {name: data for s in steps for name, data in worker.call(_expected, s).items()}


def _expected(session: "Session", step: Step) -> dict[str, bytes]:
    files = {}
    every = [rules_of(step.module, function.name) for function in step.functions]
    needy = [rules for rules in every if rules.uses_the_solution or not rules.has_own_cases]
    if needy and not step.solutions():
        raise BadInput(f"solutions/{step.file} is missing, and the pack needs its answers.")
    for path in step.solutions()[:1] if needy else ():
        [result] = session.grade("", {step.file: path.read_bytes()}, [step.id]).steps
        for check in result.failures[:1]:
            raise BadInput(f"{path} fails “{check.name}”. `ladder verify` says more.")
    for rules in needy:
        # The tutor and `ladder cost` use these.
        for case in filter(
            None, [*public_cases(rules), *map(rules.sized, [30, 60, 90, 120, *GROWTH_SIZES])]
        ):
            _ = case.expected
        files[rules.reference.file] = rules.reference.as_stored().encode()
    return files
