"""Options that several commands share."""

from pathlib import Path

import click

from grader.course import Course
from grader.course.loading import load_course
from grader.course.workspace import Workspace

course_option = click.option(
    "--course",
    "course_folder",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="Use the course in this folder. The default is the workspace's, or the built-in one.",
)
step_argument = click.argument("name", metavar="[STEP]", required=False)


def chosen_course(folder: Path | None) -> Course:
    """The named course, or that of the workspace which the command is run in."""
    workspace = None if folder else Workspace.around(Path.cwd())
    return workspace.course if workspace else load_course(folder)
