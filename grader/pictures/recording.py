"""Runs the learner's function once more, to draw what it does."""

from collections.abc import Sequence
from typing import Any

from grader.checks import describe
from grader.checks.bench import Bench, CheckFailed
from grader.checks.rules import Attempt, Case
from grader.checks.spelling import spell
from grader.course import Step
from grader.pictures.replay import Picture, panel_of, reference_panel
from grader.text import clip

ENDLESS_MOVES = 40  # Enough of a search that never ends to see it go round.


def record(
    step: Step,
    bench: Bench,
    failing: Sequence[tuple[str, tuple[Any, ...]]],
    ends: tuple[str, str] | None,
) -> Picture:
    """Draw the step's showcase, unless the code is right there and wrong on a failing example."""
    function = step.functions[-1].name
    rules = bench.rules(function)
    case = rules.between(*ends) if ends else rules.showcase
    attempt, caption = _run(step, function, case, bench)
    if attempt and attempt.right and not attempt.repeats and failing:
        function, args = failing[0]
        case = bench.rules(function).case(*args)
        attempt, caption = _run(step, function, case, bench)

    stage = bench.rules(function).stage(case, attempt.answer if attempt else None)
    if case.neighbours and attempt:
        expanded = attempt.reply.expanded[: ENDLESS_MOVES if attempt.stopped and not ends else None]
        right = f"The right answer is {spell(case.expected)}."
        panels = [
            panel_of(stage, expanded, "Your search", caption),
            reference_panel(stage, "The reference search", right),
        ]
    else:
        caption += " It is handed no neighbours function, so it leaves no trace." * bool(attempt)
        panels = [reference_panel(stage, "The reference search, not yours", caption)]
    call = f"{function}({', '.join(clip(spell(arg), 90) for arg in case.args)})"
    return Picture.of(step.heading, call, stage, panels)


def _run(step: Step, function: str, case: Case, bench: Bench) -> tuple[Attempt | None, str]:
    try:
        attempt = bench.attempt(function, case, "public")
    except CheckFailed as failure:
        return None, failure.feedback.summary
    finally:
        bench.end_check()
    if attempt.right:
        but = ", but it expands words more than once" * bool(attempt.repeats)
        return attempt, f"Your code returned {spell(attempt.answer)}, which is right{but}."
    return attempt, f"Your code {describe.what_happened(attempt, secret=False)}."
