"""One step's result, as a learner sees it in a terminal."""

from collections.abc import Iterable
from dataclasses import replace

from click import style

from grader.course import Step
from grader.reports.console import width, wrap
from grader.results import CheckResult, StepResult


def tally(result: StepResult) -> str:
    if not result.attempted:
        return "not attempted"
    return f"{len(result.checks) - len(result.failures)} of {len(result.checks)} checks pass"


def said_once(result: StepResult) -> StepResult:
    """Keep one failed check for each cause, and call no function slow while it is wrong."""
    kept, messages, wrong = [], set[str](), set[str]()
    for check in result.checks:
        if not check.passed:
            function = {call.function for call in check.calls[-1:]}  # The last call failed it.
            if check.kind == "correctness":
                wrong |= function
            # The tutor gives the checks that fail for one cause the same message.
            if check.feedback.message in messages or (check.kind == "speed" and function & wrong):
                continue
            messages.add(check.feedback.message)
        kept.append(check)
    return replace(result, checks=tuple(kept))


def step_report(step: Step, result: StepResult, notes: Iterable[str]) -> str:
    """Give the first cause of failure in full, and any other causes a line each."""
    gap = width() - len(step.heading) - len(tally(result))
    verdict = style(tally(result), fg="green" if result.passed else "yellow")
    blocks = [style(step.heading, bold=True) + (" " * gap if gap > 1 else "\n") + verdict]
    if result.attempted:
        blocks += _checks(said_once(result))
    blocks += [wrap(f"Note: {note}") for note in notes]
    return "\n\n".join(filter(None, blocks))


def _checks(result: StepResult) -> list[str]:
    if result.passed:
        return ["\n".join(_line("✓", check.name, "green") for check in result.checks)]
    first, *others = result.failures
    return [
        f"{_line('✗', first.name, 'red')}\n{wrap(first.feedback.message, '    ')}",
        "\n".join(_line("✗", f"{c.name} ({_in_brief(c)})", "red") for c in others),
    ]


def _in_brief(check: CheckResult) -> str:
    # A speed check also needs right answers, which its name does not say.
    wrong = check.feedback.summary.startswith("returned")
    return "a wrong answer" if wrong else check.feedback.outcome


def _line(mark: str, text: str, colour: str) -> str:
    return wrap(text, "  ", first=f"{mark} ").replace(mark, style(mark, fg=colour), 1)
