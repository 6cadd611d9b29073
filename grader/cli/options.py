"""Options that several commands share."""

from pathlib import Path

import click

from grader.course import Step
from grader.learner.progress import Progress
from grader.workspace import Workspace

course_option = click.option(
    "--course",
    "course_folder",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="Use the course in this folder, not the built-in one.",
)
step_argument = click.argument("name", metavar="[STEP]", required=False)


def locate(name: str | None) -> tuple[Workspace, Step]:
    """The workspace, and the named step or else the one that the learner is on."""
    workspace = Workspace.find()
    if name:
        return workspace, workspace.course.find(name)
    return workspace, Progress(workspace).current() or workspace.course.steps[-1]
