"""The course author's command."""

import sys
from pathlib import Path

import click

from grader.cli.options import course_option
from grader.course_file import load_course
from grader.reports.console import tell


@click.command()
@click.argument("names", metavar="[STEP]...", nargs=-1)
@click.option("--seed", default="verify", help="What the hidden cases are generated from.")
@click.option("--no-margins", is_flag=True, help="Leave the limits and their margins alone.")
@click.option("--new-limits", is_flag=True, help="Work the limits out again, even if they hold.")
@course_option
def verify(
    names: tuple[str, ...],
    course_folder: Path | None,
    seed: str,
    no_margins: bool,
    new_limits: bool,
) -> None:
    """Verify the course, and work out its limits.

    Stubs must score nothing and solutions everything, each wrong program in the catalogue must
    be caught and named, and each limit must have its margins.
    """
    from grader.authoring.verify import missing_parts, problems, set_limits

    here = Path.cwd() if Path("course.toml").exists() else None
    course, sound = load_course(course_folder or here), True
    for step in course.select(names or ["all"]):
        if step.root != course.root:
            tell(f"- {step.heading} is included as it is.")
            continue
        if not (found := missing_parts(step)):
            has_limits = all(course.limits()[function.name] for function in step.functions)
            renew = new_limits or not (has_limits or no_margins)
            found = [] if renew else list(problems(course, step, seed, not no_margins))
            if renew or found and not no_margins:
                set_limits(course, step, seed)
                tell(f"Worked out the limits of step {step.number}, in limits.toml.")
                found = list(problems(course, step, seed))
        tell("\n  ".join([f"{'✗' if found else '✓'} {step.heading}", *found]))
        sound &= not found
    sys.exit(0 if sound else 1)
