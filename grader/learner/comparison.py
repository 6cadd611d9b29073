"""The reference solutions of a step, measured beside the learner's."""

import ast
from typing import NamedTuple

from grader.course import Step
from grader.grading.worker import Worker
from grader.results import StepResult

WITHHELD = "The solutions are withheld in this pack. Your instructor may share them later."


class Entrant(NamedTuple):
    name: str
    code: str
    trade_offs: str
    cost: str


def compare(step: Step, yours: StepResult, worker: Worker) -> list[Entrant]:
    """Each reference solution and then the learner's, with their cost on the public checks."""
    entrants = []
    for path in step.solutions():
        code = path.read_text("utf-8")
        name, _, trade_offs = (ast.get_docstring(ast.parse(code)) or "").partition("\n\n")
        [result] = worker.grade("", {path.name: code.encode()}, [step.id]).steps
        entrants.append(Entrant(name.rstrip("."), code, trade_offs, _cost(result)))
    return [
        *entrants,
        Entrant("Yours", "", "", _cost(yours) if yours.passed else "not passing yet"),
    ]


def _cost(result: StepResult) -> str:
    milliseconds = 1000 * sum(check.effort.seconds for check in result.checks)
    expansions = sum(check.effort.expansions for check in result.checks)
    return f"{milliseconds:,.0f} ms" + f", {expansions:,} expansions" * bool(expansions)
