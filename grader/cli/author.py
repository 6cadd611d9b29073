"""The course author's command."""

import sys

import click

from grader import course
from grader.reports.console import tell


@click.command()
@click.argument("names", metavar="[STEP]...", nargs=-1)
@click.option("--seed", default="verify", help="What the hidden cases are generated from.")
@click.option(
    "--no-margins", is_flag=True, help="Skip timing the limits, which needs an idle machine."
)
def verify(names: tuple[str, ...], seed: str, no_margins: bool) -> None:
    """Verify the course, in a clone of the kit.

    Stubs must score nothing and solutions everything, each wrong program in the catalogue must
    be caught and named, and each speed limit must have its margins.
    """
    from grader.authoring.margins import margins
    from grader.authoring.verify import problems

    sound = True
    for step in course.select_steps(names or ["all"]):
        found = list(problems(step, seed))
        if not (found or no_margins):
            found = [f"no margin: {margin}" for margin in margins(step, seed) if not margin.holds]
        tell("\n  ".join([f"{'✗' if found else '✓'} {step.heading}", *found]))
        sound &= not found
    sys.exit(0 if sound else 1)
