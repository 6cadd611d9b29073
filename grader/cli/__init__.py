"""The `ladder` command, which only parses arguments and shows results.

`learner.py`, `instructor.py` and `author.py` each hold one section of `ladder --help`. A command
imports what it needs late, so that all start quickly.
"""

import os
import sys
from typing import NoReturn

import click

from grader import __version__
from grader.cli import author, instructor, learner
from grader.display import console
from grader.errors import BadInput, GraderFault
from grader.text import printable

_SECTIONS = [learner.commands, instructor.commands, author.commands]


class _InSections(click.Group):
    """Lists its commands under a heading for each kind of user."""

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for section in _SECTIONS:
            commands = section.commands.items()
            with formatter.section(section.name or ""):
                formatter.write_dl([(name, one.get_short_help_str(200)) for name, one in commands])


@click.group(
    cls=_InSections,
    invoke_without_command=True,
    commands=[command for section in _SECTIONS for command in section.commands.values()],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="word-ladder-kit")
@click.pass_context
def ladder(context: click.Context) -> None:
    """Learn breadth-first search through the Word Ladder puzzle, and grade it.

    With no command, shows your progress and what to do next. A STEP is a number or an id, such
    as 4 or word-ladder; without one, commands use the first unsolved step.
    """
    if context.invoked_subcommand is None:
        learner.show_progress()


def main() -> NoReturn:
    console.prepare()
    try:
        sys.exit(ladder.main(prog_name="ladder", standalone_mode=False))
    except click.ClickException as error:
        error.show()
        sys.exit(2)
    except (click.Abort, KeyboardInterrupt):
        _leave("Stopped.", 130)
    except BadInput as error:
        _leave(str(error), 2)
    except OSError as error:
        _leave(f"{error.filename or 'Cannot go on'}: {error.strerror or error}.", 2)
    except Exception as error:
        if os.environ.get("LADDER_TRACEBACK"):
            raise
        cause = str(error) if isinstance(error, GraderFault) else repr(error)
        _leave(f"This is a fault in the kit, not in your work: {cause}", 3)


def _leave(message: str, status: int) -> NoReturn:
    console.warn(printable(message))
    sys.exit(status)
