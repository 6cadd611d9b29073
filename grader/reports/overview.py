"""The figures and lists in the class report."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from statistics import mean, median
from typing import Any, NamedTuple

from grader.results import Feedback, Flag, StepResult, SubmissionResult, points


class Doubt(NamedTuple):
    flag: Flag
    at_stake: float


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


def doubts_about(result: SubmissionResult) -> list[Doubt]:
    """Why a person should look before this mark stands, unless a decision has settled it."""
    decision = result.adjustment
    if decision.mark is not None:
        cause = outdated_mark(result)
        return [Doubt(Flag(cause), points(abs(result.earned - decision.mark)))] if cause else []
    flags = [flag for flag in result.flags if not (flag.column == "use" and decision.use)]
    if result.status != "graded":
        flags.insert(0, Flag(f"{result.status}: {' '.join(result.notes)}"))
    elif not any(step.attempted for step in result.steps):
        flags.append(Flag("No answer to any step was found."))
    flagged = {flag.step for flag in flags}
    flags += (
        flag for step in result.steps if step.step not in flagged for flag in _never_ran(step)
    )
    lost = {step.step: step.max_score - step.score for step in result.steps}

    def at_stake(flag: Flag) -> float:
        if flag.column == "extension":
            return result.penalty or result.earned
        return points(lost.get(flag.step, result.max_score - result.earned))

    return [Doubt(flag, at_stake(flag)) for flag in flags]


def outdated_mark(result: SubmissionResult) -> str:
    if result.earned_when_marked in (None, result.earned):
        return ""
    return (
        f"The checks gave {result.earned_when_marked} when you set the mark, and now give "
        f"{result.earned}. Remove the mark; or, to keep it, change its comment."
    )


def _never_ran(step: StepResult) -> Iterator[Flag]:
    all_errors = all(check.feedback.outcome == "error" for check in step.checks)
    broken = (c for c in step.checks if all_errors or c.feedback.outcome in ("crashed", "not-run"))
    if check := next(broken, None):
        where = "every check" if all_errors else f"“{check.name}”"
        yield Flag(f"{step.step}, in {where}: {check.feedback.summary}", step.step)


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
