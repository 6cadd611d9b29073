"""The figures in the class report."""

from collections import Counter
from collections.abc import Sequence
from statistics import mean, median
from typing import Any

from grader.results import SubmissionResult, points


def overview(graded: Sequence[SubmissionResult]) -> dict[str, Any]:
    marked = [result for result in graded if result.status == "graded"]
    scores = [result.score or 0 for result in marked] or [0]
    bands = Counter(min(9, int(10 * (r.score or 0) / (r.max_score or 1))) for r in marked)
    passes: dict[str, Counter[tuple[str, bool]]] = {}
    made_by: dict[str, list[SubmissionResult]] = {}
    for result in marked:
        for step in result.steps:
            for check in step.checks:
                passes.setdefault(step.step, Counter())[check.name, check.hidden] += check.passed
        for mistake in result.mistakes:
            made_by.setdefault(mistake, []).append(result)
    return {
        "marked": len(marked),
        "mean": points(mean(scores)),
        "median": points(median(scores)),
        "bands": [bands[band] for band in range(10)],
        "passes": passes,
        "mistakes": sorted(made_by.items(), key=lambda item: -len(item[1])),
        "to_look_at": [(result, why) for result in graded if (why := reasons_to_look(result))],
    }


def reasons_to_look(result: SubmissionResult) -> list[str]:
    """Why a person should look before this mark stands."""
    if result.status != "graded":
        return [f"{result.status}: {' '.join(result.notes)}", *result.doubts]
    reasons = list(result.doubts)
    if not any(step.attempted for step in result.steps):
        reasons.append("No answer to any step was found.")
    for step in result.steps:
        outcomes = {check.feedback.outcome for check in step.checks}
        if outcomes == {"error"}:  # The code never ran, or never got far.
            reasons.append(f"{step.step}: {step.checks[0].feedback.summary}")
        reasons += [
            f"{step.step}: a check is {o}" for o in sorted(outcomes & {"crashed", "not-run"})
        ]
    return reasons
