"""The learner's work beside the reference solutions': on the checks, and as the input grows."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import log
from typing import TYPE_CHECKING, Any, NamedTuple

from grader.calls import describe
from grader.calls.under_test import CheckFailed, SubmissionUnderTest
from grader.course import Step
from grader.errors import BadInput, NothingToShow
from grader.results import StepResult
from grader.steps import Case
from grader.steps.rules import GROWTH_SIZES
from grader.storage import read_text
from grader.text import times
from grader.tutor.explaining import Tutor

if TYPE_CHECKING:
    from grader.checking.session import Session


SECONDS = 0.2  # For one call.
_GROWTHS = {0.3: "hardly at all", 0.7: "about √N", 1.5: "about N", 2.5: "about N²", 3.5: "about N³"}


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


class Curve(NamedTuple):
    name: str
    costs: list[float]  # A size each, until it was stopped.
    ending: str = ""  # Why the rest are missing.
    was_stopped: bool = False

    @property
    def power(self) -> float:
        """How its work grows with N. It is from the last two sizes, where that shows most."""
        return log(self.costs[-1] / self.costs[-2], 2) if self.costs[1:] else 0

    @property
    def growth(self) -> str:
        if len(self.costs) < 2:
            return "too fast to measure" if self.was_stopped else "in a way that is not known"
        growth = next(
            (name for most, name in _GROWTHS.items() if self.power < most), "faster than N³"
        )
        return growth if not self.ending else f"{growth}, as far as it went"


class Chart(NamedTuple):
    function: str
    curves: list[Curve]  # The learner's first.
    unit: str
    lines: str
    sizes: Sequence[int] = GROWTH_SIZES
    inputs: str = "inputs of N words or places"

    @property
    def summary(self) -> str:
        yours, *references = self.curves
        if self.sizes != GROWTH_SIZES:
            return "These inputs are the tests' own, and too small to show how the work grows."
        if len(yours.costs) < 2 and not yours.was_stopped:
            return "Growth shows only in right answers. `ladder check` says what to mend first."
        reference = f"; the reference, {references[0].growth}" if references else ""
        is_squared = 1.5 <= yours.power < 2.5
        squared = " N² is N × N: twice the input is four times the work." if is_squared else ""
        return f"Your work grows {yours.growth}{reference}.{squared}"

    @property
    def most(self) -> float:
        return max((cost for curve in self.curves for cost in curve.costs), default=1)


def charts(session: "Session", step: Step, files: Mapping[str, bytes]) -> list[Chart]:
    """Make a chart for each of the step's functions that is written."""
    yours = session.under_test(files)
    references = {
        title_of(read_text(path, megabytes=1))[0]: session.under_test(
            {step.file: path.read_bytes()}
        )
        for path in step.solutions()
    }
    answered = [f.name for f in step.functions if f.name in yours.submission.answers]
    can_grow = any(yours.rules(f.name).sized(GROWTH_SIZES[0]) for f in step.functions)
    may_use_examples = not (can_grow or step.files)  # A file's name says nothing of its size.
    found = [_chart(function, yours, references, may_use_examples) for function in answered]
    if not answered:
        raise BadInput(f"Step {step.number} has no answer to measure yet.")
    if not any(found):
        raise NothingToShow(f"Step {step.number} has no input that can be made larger, to measure.")
    return list(filter(None, found))


def _chart(
    function: str,
    yours: SubmissionUnderTest,
    references: dict[str, SubmissionUnderTest],
    may_use_examples: bool,
) -> Chart | None:

    rules = yours.rules(function)
    by_size = {size: case for size in GROWTH_SIZES if (case := rules.sized(size))}
    inputs = "inputs of N words or places" if rules.has_own_cases else "inputs of size N"
    inputs = inputs if rules.can_judge else "a test's input, repeated to N items"
    if not by_size and may_use_examples:
        examples = {len(repr(case.args)[1:-1].rstrip(",")): case for case in rules.examples}
        by_size = dict(sorted(examples.items())[-len(GROWTH_SIZES) :])
        inputs = "inputs that take N characters to write"
    limit: dict[str, Any] = {"seconds": SECONDS, "about": "a large input", "reference_cost": 0}
    if not (cases := [replace(case, **limit) for case in by_size.values()]):
        return None
    sizes = tuple(by_size)
    entrants = {"Yours": yours, **references}
    curves = [_curve(name, under_test, function, cases) for name, under_test in entrants.items()]
    base = curves[1] if references else curves[0]
    unit = f"{'the reference solution' if references else 'your code'} does for N = {sizes[0]}"
    curves = [c._replace(costs=[cost / [*base.costs, 1][0] for cost in c.costs]) for c in curves]
    largest = cases[max(0, len(curves[0].costs) - 1)]
    attempt = yours.attempt(function, largest, "public")

    experiments = Tutor(yours).evidence(function, attempt).experiments
    profiled = replace(attempt, reply=experiments.profile(largest, attempt.reply.limit))
    lines = describe.where(profiled, yours.submission.cells) if sizes == GROWTH_SIZES else ""
    return Chart(function, curves, unit, lines, sizes, inputs)


def _curve(name: str, under_test: SubmissionUnderTest, function: str, cases: list[Case]) -> Curve:

    costs: list[float] = []
    for case in cases:
        try:
            attempt = under_test.attempt(function, case, "public")
        except CheckFailed as failure:
            raise BadInput(failure.feedback.message) from None
        under_test.end_check()
        if not attempt.right:
            wrong = "differs from the reference" if case.is_exact else "gave no right answer"
            return Curve(name, costs, "was stopped" if attempt.stopped else wrong, attempt.stopped)
        costs.append(attempt.reply.cost)
    return Curve(name, costs)


def as_text(chart: Chart, room: int) -> str:
    lines = [f"{chart.function}, on {chart.inputs}. 1× is the work that {chart.unit}."]
    for curve in chart.curves:
        lines += ["", curve.name]
        for size, cost in zip(chart.sizes, curve.costs):
            bar = "█" * max(1, round(room * cost / chart.most))
            lines.append(f"  N = {size}  {bar} {cost:,.1f}×")
        lines += [f"  N = {size}  {curve.ending}" for size in chart.sizes[len(curve.costs) :][:1]]
    return "\n".join([*lines, "", chart.summary, "", chart.lines]).rstrip()
