"""The course author's commands."""

import sys
from pathlib import Path

import click

from grader.cli.options import chosen_course, course_option
from grader.course import Course, Step
from grader.display.console import say, tell, wrap
from grader.errors import BadInput, GraderFault
from grader.text import printable

commands = click.Group("For authors")


@commands.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.argument("id", required=False)
def new(folder: Path, id: str | None) -> None:
    """Make a course with one working step, or add a step to one."""
    from grader.authoring.new_step import add_step

    tell("\n  ".join(["Wrote:", *map(str, add_step(folder, id))]))
    tell(f"Put your own task into its three files. Then run `ladder verify --course {folder}`.")


@commands.command()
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

    Stubs must score nothing and solutions everything, each wrong program in a catalogue must be
    caught and named, each limit must have its margins, and every learner's command must work.
    """
    from grader.authoring.verify import has_no_secrets, stray_files

    course, sound = chosen_course(course_folder), True
    if course.is_pack:
        raise BadInput("This is a learners' pack. Verifying needs the whole course.")
    for step in course.select(names or ["all"]):
        if step.root != course.root and not any(course.root.rglob(f"*{step.module}.*")):
            tell(f"- {step.heading} is included, with none of its files changed.")
            continue
        try:
            found = _problems(course, step, seed, not no_margins, new_limits)
        except (BadInput, GraderFault) as problem:
            found = [str(problem)]
        tell(f"{'✗' if found else '✓'} {step.heading}")
        for problem_text in found:
            say(wrap(printable(problem_text), "    ", first="  "))
        if not found and has_no_secrets(step):
            say(
                wrap("All its tests are public, so a table of their answers gets full marks.", "  ")
            )
        sound &= not found
    for name in stray_files(course):
        tell(f"Note: {name} is named like no step's file, so it is not used.")
    sys.exit(0 if sound else 1)


def _problems(course: Course, step: Step, seed: str, margins: bool, renew: bool) -> list[str]:
    from grader.authoring.verify import missing_parts, problems, set_limits
    from grader.cli.dry_run import broken_commands

    if found := missing_parts(step):
        return found
    can_renew = step.root == course.root and step.rules.exists()
    has_limits = any(course.limits()[function.name] for function in step.functions)
    renew = can_renew and (renew or margins and not has_limits)
    found = [] if renew else list(problems(course, step, seed, margins))
    if renew or found and margins and can_renew:
        set_limits(course, step, seed)
        tell(f"Worked out the limits of step {step.number}, in limits.toml.")
        found = list(problems(course, step, seed))
    if found and step.root != course.root and step.solutions()[0].is_relative_to(course.root):
        found.append(
            "The built-in step's checks still apply. If your task differs, write its tests, and "
            f'give course.toml a [[step]] with id = "{step.id}" and own_checks = true.'
        )
    return found or list(broken_commands(course, step))
