"""How far the catalogue's programs are from each speed limit, on both sides."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from grader.authoring.catalogue import Sample, samples
from grader.course import Step
from grader.grading.plan import Plan
from grader.grading.worker import Worker
from grader.results import CheckResult

MARGIN = 4  # Accepted approaches use at most 1/4 of a limit, and slow ones need 4 times some limit.
_HEADROOM = MARGIN + 0.5


class Margin(NamedTuple):
    check: str
    program: str
    share: float  # Of the limit. A slow program is stopped a little past the margin.
    slow: bool

    @property
    def holds(self) -> bool:
        return self.share >= MARGIN if self.slow else self.share <= 1 / MARGIN

    def __str__(self) -> str:
        side = "slow    " if self.slow else "accepted"
        return f"{side} {self.share:5.2f} × limit  {self.program}: {self.check}"


def margins(step: Step, seed: str) -> Iterator[Margin]:
    """The slowest accepted program on each speed check, and each slow program's worst check."""
    catalogue = samples(step)
    with Worker(Plan((step.id,), seed, headroom=_HEADROOM, explain=False)) as worker:
        accepted = [_measure(sample, worker) for sample in catalogue if sample.correct]
        for on_one_check in zip(*accepted):
            yield max(on_one_check, key=lambda margin: margin.share)
        for sample in (sample for sample in catalogue if sample.slow):
            yield max(_measure(sample, worker), key=lambda margin: margin.share)


def _measure(sample: Sample, worker: Worker) -> list[Margin]:
    [result] = worker.grade("", sample.files).steps
    return [
        Margin(check.name, sample.name, _share(check), sample.slow)
        for check in result.checks
        if check.kind == "speed" and (check.max_score or sample.correct)
    ]


def _share(check: CheckResult) -> float:
    if check.feedback.outcome in ("wrong", "memory"):
        return inf  # Repeats, scans and memory are the same on every machine.
    return check.effort.share_of_limit
