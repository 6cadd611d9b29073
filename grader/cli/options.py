"""The options that choose a course, and the settings of an assignment."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.course import Course
from grader.course.loading import load_course
from grader.course.workspace import Workspace
from grader.display.console import tell, warn
from grader.errors import BadInput

if TYPE_CHECKING:
    from zoneinfo import ZoneInfo

    from grader.classroom.folder import Folder
    from grader.classroom.settings import Settings
course_option = click.option(
    "--course",
    "course_folder",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="Use the course in this folder. The default is the workspace's, or the built-in one.",
)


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
) -> "Settings":
    """Options win over the file, and the file over what an assignment's folder remembers."""
    from grader.classroom.settings import Settings, seed_text, settings_in, step_ids

    is_settled = folder and (folder.has_settings or folder.results) and not course_folder
    course = folder.course() if folder and is_settled else chosen_course(course_folder)
    kept, named = _kept_by(folder, course), settings_in(config, course) if config else {}
    if config:
        settings = Settings(course, **named)
    elif folder and (
        not course_folder or folder.memory.course in (str(course.root), course.root.name)
    ):
        settings = folder.settings_to_go_on_with(course)
    else:
        settings = Settings(course, partial_credit=kept.get("partial_credit", True))
    settings = settings if steps is None else replace(settings, steps=step_ids(course, steps))
    settings = settings if seed is None else replace(settings, seed=seed_text(seed))
    if folder and config and "partial_credit" not in named and kept.get("partial_credit") is False:
        settings = replace(settings, partial_credit=False)
        tell(
            "Partial credit stays off in this folder. To give wrong code marks for its method, "
            "put `partial_credit = true` at the top of your --config file or, after this run, "
            f"of {_stored(folder)}. Then grade again."
        )
    if settings.mistakes and not settings.partial_credit:
        warn("The prices under [mistakes] have no effect without `partial_credit = true`.")
    if settings.due and not settings.due.tzinfo and not settings.timezone:
        settings = replace(settings, timezone=kept.get("timezone") or _zone_of_this_machine())
        whose = "as this folder has it" if "timezone" in kept else "this machine's"
        tell(f"`due` is in the time zone {settings.timezone}, {whose}. `timezone` sets another.")
    return settings


def _stored(folder: "Folder") -> Path:
    return folder.root / "settings" / "settings.toml"


def _kept_by(folder: "Folder | None", course: Course) -> dict[str, Any]:
    """Read the marking and the time zone, which a folder keeps until others are named."""
    from grader.classroom.settings import settings_in

    with suppress(BadInput, FileNotFoundError):
        return (
            settings_in(_stored(folder), course, ("partial_credit", "timezone")) if folder else {}
        )
    return {}


def _zone_of_this_machine() -> "ZoneInfo":
    from tzlocal import get_localzone_name

    from grader.classroom.settings import time_zone

    try:
        return time_zone(get_localzone_name() or time.tzname[0])
    except (BadInput, LookupError, ValueError, OSError):
        raise BadInput(
            "This machine's time zone has no known name. Add a line such as "
            '`timezone = "America/New_York"` to the settings.'
        ) from None


def chosen_course(folder: Path | None) -> Course:
    """The named course, or that of the workspace which the command is run in."""
    workspace = None if folder else Workspace.around(Path.cwd())
    return workspace.course if workspace else load_course(folder)
