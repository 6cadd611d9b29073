"""The options that choose an assignment's settings."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.cli.options import course_option
from grader.course_file import load_course

if TYPE_CHECKING:
    from grader.assignment.folder import Folder
    from grader.grading.settings import Settings


def settings_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in (
        course_option,
        click.option(
            "--config",
            type=click.Path(exists=True, dir_okay=False, path_type=Path),
            help="A TOML settings file. Options win over it.",
        ),
        click.option("--seed", help="What the hidden cases are generated from. Keep it secret."),
        click.option(
            "--steps", metavar="LIST", help="Such as 1,4 or all. The default is the core."
        ),
    ):
        command = option(command)
    return command


def chosen_settings(
    course_folder: Path | None,
    config: Path | None,
    steps: str | None,
    seed: str | None,
    folder: "Folder | None" = None,
    goes_on: bool = False,
) -> "Settings":
    """Options win over the file, and the file over what an assignment's folder remembers."""
    from dataclasses import replace

    from grader.grading.settings import Settings, read_settings, seed_text, step_ids

    folder = folder if goes_on else None
    course = folder.course() if folder and not course_folder else load_course(course_folder)
    if config:
        settings = read_settings(config, course)
    elif folder and (
        not course_folder or folder.memory.course in (str(course.root), course.root.name)
    ):
        settings = folder.settings_to_go_on_with(course)
    else:
        settings = Settings(course)
    settings = settings if steps is None else replace(settings, steps=step_ids(course, steps))
    return settings if seed is None else replace(settings, seed=seed_text(seed))
