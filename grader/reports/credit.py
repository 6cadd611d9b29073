"""Says why a check's points are not simply all for a pass and none for a failure."""

from grader.results import CheckResult


def about_its_points(check: CheckResult) -> str:
    if check.withheld_for:
        return f"Its points are withheld, because “{check.withheld_for}” fails."
    if check.score and not check.passed:
        return f"It fails only through a slip, and keeps {check.score} of {check.max_score}."
    return ""
