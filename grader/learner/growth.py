"""`ladder cost`: counted work beside the reference solutions', as the input grows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import log
from typing import TYPE_CHECKING, Any, NamedTuple

from grader.errors import BadInput
from grader.learner.comparison import title_of
from grader.storage import read_text

if TYPE_CHECKING:
    from grader.checks.bench import Bench
    from grader.checks.cases import Case
    from grader.grading.session import Session

SIZES = (100, 200, 400, 800)
SECONDS = 0.2  # For one call.
_GROWTHS = {0.3: "hardly at all", 0.7: "about √N", 1.5: "about N", 2.5: "about N²", 3.5: "about N³"}


class Curve(NamedTuple):
    name: str
    costs: list[float]  # A size each, until it was stopped.
    ending: str = ""  # Why the rest are missing.

    @property
    def growth(self) -> str:
        """From the last two sizes, where what grows fastest shows most."""
        if len(self.costs) < 2:
            return (
                "too fast to measure" if "stopped" in self.ending else "in a way that is not known"
            )
        power = log(self.costs[-1] / self.costs[-2], 2)
        growth = next((name for most, name in _GROWTHS.items() if power < most), "faster than N³")
        return growth if not self.ending else f"{growth}, as far as it went"


class Chart(NamedTuple):
    function: str
    curves: list[Curve]  # The learner's first.
    unit: str
    lines: str
    sizes: Sequence[int] = SIZES
    inputs: str = "inputs of N words or places"

    @property
    def summary(self) -> str:
        yours, *references = self.curves
        if self.sizes != SIZES:
            return "These inputs are the tests' own, and too small to show how the work grows."
        if len(yours.costs) < 2 and "stopped" not in yours.ending:
            return "Growth shows only in right answers. `ladder check` says what to mend first."
        reference = f"; the reference, {references[0].growth}" if references else ""
        squared = " N² is N × N: twice the input is four times the work." * ("N²" in yours.growth)
        return f"Your work grows {yours.growth}{reference}.{squared}"

    @property
    def most(self) -> float:
        return max((cost for curve in self.curves for cost in curve.costs), default=1)


@dataclass(frozen=True)
class Measure:
    files: Mapping[str, bytes]
    step: str

    def serve(self, session: "Session") -> list[Chart]:
        step, yours = session.plan.course.find(self.step), session.bench(self.files)
        references = {
            title_of(read_text(path, megabytes=1))[0]: session.bench({step.file: path.read_bytes()})
            for path in step.solutions()
        }
        answered = [f.name for f in step.functions if f.name in yours.submission.answers]
        can_grow = any(yours.rules(f.name).sized(SIZES[0]) for f in step.functions)
        charts = [_chart(function, yours, references, not can_grow) for function in answered]
        if not any(charts):
            raise BadInput(f"Step {step.number} has no answer to measure yet.")
        return list(filter(None, charts))


def _chart(
    function: str, yours: "Bench", references: dict[str, "Bench"], may_use_examples: bool
) -> Chart | None:
    from dataclasses import replace

    from grader.checks import describe

    rules = yours.rules(function)
    by_size = {size: case for size in SIZES if (case := rules.sized(size))}
    inputs = "inputs of N words or places" if rules.has_own_cases else "inputs of size N"
    inputs = inputs if rules.can_judge else "a test's input, repeated to N items"
    if not by_size and may_use_examples:
        examples = {len(repr(case.args)[1:-1].rstrip(",")): case for case in rules.examples}
        by_size = dict(sorted(examples.items())[-len(SIZES) :])
        inputs = "inputs that take N characters to write"
    limit: dict[str, Any] = {"seconds": SECONDS, "about": "a large input", "reference_cost": 0}
    if not (cases := [replace(case, **limit) for case in by_size.values()]):
        return None
    sizes = tuple(by_size)
    benches = {"Yours": yours, **references}
    curves = [_curve(name, bench, function, cases) for name, bench in benches.items()]
    base = curves[1] if references else curves[0]
    unit = f"{'the reference solution' if references else 'your code'} does for N = {sizes[0]}"
    curves = [c._replace(costs=[cost / [*base.costs, 1][0] for cost in c.costs]) for c in curves]
    largest = cases[max(0, len(curves[0].costs) - 1)]
    attempt = yours.attempt(function, largest, "public")
    from grader.tutor.explaining import Tutor

    lab = Tutor(yours).evidence(function, attempt).lab
    profiled = replace(attempt, reply=lab.profile(largest, attempt.reply.limit))
    lines = describe.where(profiled, yours.submission.cells) if sizes == SIZES else ""
    return Chart(function, curves, unit, lines, sizes, inputs)


def _curve(name: str, bench: "Bench", function: str, cases: "list[Case]") -> Curve:
    from grader.checks.bench import CheckFailed

    costs: list[float] = []
    for case in cases:
        try:
            attempt = bench.attempt(function, case, "public")
        except CheckFailed as failure:
            raise BadInput(failure.feedback.message) from None
        bench.end_check()
        if not attempt.right:
            wrong = "differs from the reference" if case.is_exact else "gave no right answer"
            return Curve(name, costs, "was stopped" if attempt.stopped else wrong)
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
