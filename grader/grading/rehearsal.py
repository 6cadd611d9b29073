"""Tries an instructor's own checks on the reference solutions, before any student meets them."""

from collections.abc import Callable, Mapping
from itertools import zip_longest

from grader.errors import BadInput, GraderFault
from grader.grading.plan import Plan
from grader.results import SubmissionResult

_NOTHING_DONE = "Nobody was graded. Mend the check, and run this again."


def rehearse(plan: Plan, grade: Callable[[str, Mapping[str, bytes]], SubmissionResult]) -> None:
    steps = plan.course.steps if plan.extra_checks else ()
    for variants in zip_longest(*(step.solutions() for step in steps)):
        chosen = {s: path or next(iter(s.solutions()), None) for s, path in zip(steps, variants)}
        if not any(path for step, path in zip(steps, variants) if step.id in plan.steps):
            continue
        try:
            result = grade("reference", {s.file: p.read_bytes() for s, p in chosen.items() if p})
        except GraderFault as fault:
            result = plan.ungraded("reference", "grader-error", str(fault))
        if result.status != "graded":
            why = " ".join(result.notes)
            raise BadInput(f"The reference solutions cannot be graded. {why}\n{_NOTHING_DONE}")
        failures = ((step.step, check) for step in result.steps for check in step.failures)
        for step_id, check in failures:
            name = getattr(chosen[plan.course.find(step_id)], "name", step_id)
            why = check.feedback.message
            raise BadInput(f"The reference {name} fails “{check.name}”: {why}\n{_NOTHING_DONE}")
