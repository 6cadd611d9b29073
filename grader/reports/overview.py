"""The figures and lists in the class report."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from statistics import mean, median
from typing import Any, NamedTuple

from grader.reports.review import doubts_about
from grader.results import Feedback, SubmissionResult, points


class Mistake(NamedTuple):
    id: str
    example: Feedback
    makers: list[SubmissionResult]

    @property
    def in_words(self) -> str:
        return self.example.message.rpartition("\n\n")[2]


class Alike(NamedTuple):
    step: str
    is_the_kits: bool
    results: list[SubmissionResult]


def overview(
    graded: Sequence[SubmissionResult], reference_shapes: Collection[str]
) -> dict[str, Any]:
    marked = [result for result in graded if result.score is not None]
    scores = [result.score or 0 for result in marked] or [0]
    bands = Counter(min(9, int(10 * (r.score or 0) / (r.max_score or 1))) for r in marked)
    passes: dict[str, Counter[tuple[str, bool]]] = defaultdict(Counter)
    for step in (step for result in graded for step in result.steps):
        for check in step.checks:
            passes[step.step][check.name, check.hidden] += check.passed
    return {
        "marked": len(marked),
        "ran": sum(bool(result.steps) for result in graded),
        "mean": points(mean(scores)),
        "median": points(median(scores)),
        "bands": [bands[band] for band in range(10)],
        "passes": passes,
        "mistakes": _mistakes(graded),
        "to_look_at": [(result, why) for result in graded if (why := doubts_about(result))],
        "alike": _alike(graded, reference_shapes),
    }


def _mistakes(graded: Sequence[SubmissionResult]) -> list[Mistake]:
    found: dict[str, Mistake] = {}
    for result in graded:
        feedbacks = [check.feedback for step in result.steps for check in step.checks]
        for id in result.mistakes:
            example = next(feedback for feedback in feedbacks if feedback.mistake == id)
            found.setdefault(id, Mistake(id, example, [])).makers.append(result)
    return sorted(found.values(), key=lambda mistake: -len(mistake.makers))


def _alike(graded: Sequence[SubmissionResult], reference_shapes: Collection[str]) -> list[Alike]:
    groups: dict[tuple[str, str], list[SubmissionResult]] = defaultdict(list)
    for result in graded:
        for key in result.shapes.items():
            groups[key].append(result)
    found = (Alike(step, shape in reference_shapes, same) for (step, shape), same in groups.items())
    return [group for group in found if group.is_the_kits or len(group.results) > 1]
