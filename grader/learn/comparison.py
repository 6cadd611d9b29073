"""The reference solutions of a step, measured beside the learner's."""

import ast
from typing import TYPE_CHECKING, NamedTuple

from grader.course import Step
from grader.results import StepResult
from grader.text import times

if TYPE_CHECKING:
    from grader.checking.session import Session


class Entrant(NamedTuple):
    """One solution in the comparison, or the learner's own answer."""

    name: str
    code: str
    trade_offs: str
    cost: str


def compare(session: "Session", step: Step, yours: StepResult) -> list[Entrant]:
    """Each reference solution and then the learner's, with their cost on the public checks."""
    entrants, reference = [], 0
    for path in step.solutions():
        code = path.read_text("utf-8")
        name, trade_offs = title_of(code)
        [result] = session.grade("", {path.name: code.encode()}, [step.id]).steps
        reference = reference or sum(call.used for call in result.calls)
        entrants.append(Entrant(name, code, trade_offs, _cost(result, reference)))
    cost = _cost(yours, reference) if yours.passed else "not passing yet"
    return [*entrants, Entrant("Yours", "", "", cost)]


def title_of(code: str) -> tuple[str, str]:
    """A reference solution's name, and its trade-offs."""
    name, _, trade_offs = (ast.get_docstring(ast.parse(code)) or "").partition("\n\n")
    return name.rstrip(".") or "The reference", trade_offs


def _cost(result: StepResult, reference: int) -> str:
    work = f"{times(sum(call.used for call in result.calls) / reference)} the reference's work"
    expansions = sum(call.expansions for call in result.calls)
    return f"{work}, {expansions:,} expansions" if expansions else work
