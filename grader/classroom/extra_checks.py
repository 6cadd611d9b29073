"""Tries an instructor's own checks on the reference solutions, before any student meets them."""

import re
from collections.abc import Callable, Iterator, Mapping

from grader.checking.plan import Plan
from grader.errors import BadInput, GraderFault
from grader.results import SubmissionResult

_NOTHING_DONE = "Nobody was graded. Mend the check, and run this again."


def rehearse(plan: Plan, grade: Callable[[str, Mapping[str, bytes]], SubmissionResult]) -> None:
    steps = plan.course.steps if plan.extra_checks else ()
    solutions = {step.id: paths for step in steps if (paths := step.solutions())}
    for turn in range(max((len(solutions.get(id, ())) for id in plan.steps), default=0)):
        chosen = {id: paths[turn] for id, paths in solutions.items() if paths[turn:]}
        files = {plan.course.find(id).file: path.read_bytes() for id, path in chosen.items()}
        try:
            result = grade("reference", files)
        except GraderFault as fault:
            result = plan.ungraded("reference", "grader-error", str(fault))
        if result.status != "graded":
            why = " ".join(result.notes)
            raise BadInput(f"The reference solutions cannot be graded. {why}\n{_NOTHING_DONE}")
        for step in (step for step in result.steps if step.step in chosen and step.failures):
            name, check = chosen[step.step].name, step.to_fix_first
            why = check.feedback.message
            raise BadInput(f"The reference {name} fails “{check.name}”: {why}\n{_NOTHING_DONE}")


def unassigned(plan: Plan) -> Iterator[str]:
    """A warning for each extra check whose step is not among those that count."""
    for file, data in plan.extra_checks.items():
        for test, parameters in re.findall(
            r"def (test\w*)\(([^)]*)", data.decode(errors="replace")
        ):
            steps = map(plan.course.functions.get, re.findall(r"\w+", parameters))
            if (step := next(filter(None, steps), None)) and step.id not in plan.steps:
                yield f"{test}, in {file}, is not run: step {step.number} is not assigned."
