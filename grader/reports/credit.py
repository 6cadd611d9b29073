"""Says why a step's points are not simply all for each pass and none for each failure."""

from textwrap import indent

from grader.results import CheckResult, StepResult


def about_its_points(check: CheckResult, step: StepResult) -> str:
    if step.rubric:
        is_usual = check.awarded is None
        return "" if is_usual else "Its points are its share of what the step's rubric gives."
    # The rest is for marks that were stored without a rubric.
    if check.withheld_for:
        return f"Its points are withheld, because “{check.withheld_for}” fails."
    if check.score and not check.passed:
        return f"It fails only through a slip, and keeps {check.score} of {check.max_score}."
    return ""


def rubric_text(step: StepResult, with_calls: bool = True) -> str:
    """Each row, and under it the call that shows it, unless the row above has the same."""
    lines, shown = [], ""
    for row in step.rubric:
        lines.append(f"{'✓' if row.passed else '✗'} {row.name}: {row.score} of {row.max_score}")
        if (with_calls or row.passed) and row.feedback.message not in ("", shown):
            lines.append(indent(shown := row.feedback.message, "    "))
    return "\n".join(lines)
