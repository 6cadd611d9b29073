"""One step's result, as a learner sees it in a terminal."""

from typing import TYPE_CHECKING

from click import style

from grader.display.console import width, wrap
from grader.learn.standing import SPEED_IS_NEXT, SPEED_WAITS, in_brief, said_once
from grader.results import CheckResult, StepResult

if TYPE_CHECKING:
    from grader.learn.actions import Checked


def step_report(checked: "Checked") -> str:
    """Give the first cause of failure in full, and any other causes a line each."""
    step, result, notes, printed = checked
    if result.awaits_speed:
        return _line("✓", f"{step.heading}: {SPEED_IS_NEXT}", "green")
    gap = width() - len(step.heading) - len(in_brief(result))
    verdict = style(in_brief(result), fg="green" if result.passed else "yellow")
    blocks = [style(step.heading, bold=True) + (" " * gap if gap > 1 else "\n") + verdict]
    if result.attempted:
        blocks += _checks(said_once(result))
    blocks += [wrap(step.afterwards) if result.passed else ""]
    blocks += [wrap(printed), *(wrap(f"Note: {note}") for note in notes)]
    return "\n\n".join(filter(None, blocks))


def _checks(result: StepResult) -> list[str]:
    if result.passed:
        return ["\n".join(_line("✓", check.name, "green") for check in result.checks)]
    first, *others = result.failures
    return [
        f"{_line('✗', first.name, 'red')}\n{wrap(first.feedback.message, '    ')}",
        "\n".join(_line("✗", f"{c.name} ({_how_it_failed(c)})", "red") for c in others),
        wrap(SPEED_WAITS) if result.waiting else "",
    ]


def _how_it_failed(check: CheckResult) -> str:
    # A speed check also needs right answers, which its name does not say.
    return "a wrong answer" if check.feedback.answer else check.feedback.outcome


def _line(mark: str, text: str, colour: str) -> str:
    return wrap(text, "  ", first=f"{mark} ").replace(mark, style(mark, fg=colour), 1)
