"""The reference solutions of a step, measured beside the learner's."""

import ast
from typing import NamedTuple

from grader.course import Step
from grader.grading.worker import Worker
from grader.results import Cost, StepResult
from grader.text import times

OWN_TEST = "Your test: "  # Begins the name of a check that the learner has written.
WITHHELD = "The solutions are withheld in this pack. Your instructor may share them later."


class Entrant(NamedTuple):
    name: str
    code: str
    trade_offs: str
    cost: str


def compare(step: Step, yours: StepResult, worker: Worker) -> list[Entrant]:
    """Each reference solution and then the learner's, with their cost on the public checks."""
    entrants, reference = [], 0
    for path in step.solutions():
        code = path.read_text("utf-8")
        name, trade_offs = title_of(code)
        [result] = worker.grade("", {path.name: code.encode()}, [step.id]).steps
        reference = reference or sum(call.used for call in public_calls(result))
        entrants.append(Entrant(name, code, trade_offs, _cost(result, reference)))
    cost = _cost(yours, reference) if yours.passed else "not passing yet"
    return [*entrants, Entrant("Yours", "", "", cost)]


def title_of(code: str) -> tuple[str, str]:
    """A reference solution's name, and its trade-offs."""
    name, _, trade_offs = (ast.get_docstring(ast.parse(code)) or "").partition("\n\n")
    return name.rstrip(".") or "The reference", trade_offs


def public_calls(result: StepResult) -> list[Cost]:
    return [call for check in result.checks if OWN_TEST not in check.name for call in check.calls]


def _cost(result: StepResult, reference: int) -> str:
    work = (
        f"{times(sum(call.used for call in public_calls(result)) / reference)} the reference's work"
    )
    expansions = sum(call.expansions for call in public_calls(result))
    return f"{work}, {expansions:,} expansions" if expansions else work
