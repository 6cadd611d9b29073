"""The `ladder` command. Each command imports what it needs itself, so that all start quickly."""

import os
import sys
from typing import NoReturn

import click

from grader import __version__
from grader.cli import author, instructor, learner, looking, solve
from grader.errors import BadInput, GraderFault
from grader.reports import console
from grader.text import printable


@click.group(
    invoke_without_command=True,
    commands=[
        *learner.COMMANDS,
        *looking.COMMANDS,
        solve.solve,
        *instructor.COMMANDS,
        *author.COMMANDS,
    ],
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
