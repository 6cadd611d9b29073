"""One step's result, as a learner sees it in a terminal."""

from collections.abc import Iterable

from click import style

from grader.course import Step
from grader.reports.console import width, wrap
from grader.results import CheckResult, StepResult


def tally(result: StepResult) -> str:
    if not result.attempted:
        return "not attempted"
    return f"{len(result.checks) - len(result.failures)} of {len(result.checks)} checks pass"


def step_report(step: Step, result: StepResult, notes: Iterable[str]) -> str:
    """The first failure in full, and the other checks a line each."""
    gap = width() - len(step.heading) - len(tally(result))
    verdict = style(tally(result), fg="green" if result.passed else "yellow")
    blocks = [style(step.heading, bold=True) + (" " * gap if gap > 1 else "\n") + verdict]
    if result.attempted:
        blocks += _checks(result)
    blocks += [wrap(f"Note: {note}") for note in notes]
    return "\n\n".join(filter(None, blocks))


def _checks(result: StepResult) -> list[str]:
    passed = [_line("✓", check.name, "green") for check in result.checks if check.passed]
    if result.passed:
        return ["\n".join(passed)]
    first, *others = sorted(result.failures, key=lambda check: check is not result.to_fix_first)
    return [
        "\n".join(passed),
        f"{_line('✗', first.name, 'red')}\n{wrap(first.feedback.message, '    ')}",
        "\n".join(_line("✗", f"{c.name} ({_in_brief(c)})", "red") for c in others),
    ]


def _in_brief(check: CheckResult) -> str:
    # A speed check also needs right answers, which its name does not say.
    wrong = check.feedback.summary.startswith("returned")
    return "a wrong answer" if wrong else check.feedback.outcome


def _line(mark: str, text: str, colour: str) -> str:
    return wrap(text, "  ", first=f"{mark} ").replace(mark, style(mark, fg=colour), 1)
