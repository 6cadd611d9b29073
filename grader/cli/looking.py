"""The commands that show a learner their own code at work."""

import shlex
import sys
from pathlib import Path

import click

from grader.cli.options import locate, step_argument
from grader.reports.console import read_line, say, tell, width

_TAKES_ANY_WORD = {"ignore_unknown_options": True}
input_argument = click.argument("typed", metavar="[ARG]...", nargs=-1)


@click.command("try", context_settings=_TAKES_ANY_WORD)
@click.argument("name", metavar="STEP")
@click.argument("typed", metavar="ARG...", nargs=-1, required=True)
def try_(name: str, typed: tuple[str, ...]) -> None:
    """Call your function on an input of your own.

    Type it without quotes or brackets: `ladder try 4 cat cog cot,cog`. An empty list is `-`, a
    graph is `cat-cot-dot,cat-bat`, and a grid is `010,000,100`. Two words alone search English.
    In a course of your instructor's, a tuple is `0:1`, and any value may be typed as in Python,
    in quotes.
    """
    from grader.learner.checking import public_worker
    from grader.learner.trying import Try

    workspace, step = locate(name)
    with public_worker(workspace, step) as worker:
        results = worker.ask(Try(workspace.code(), step.id, typed))
    tell("\n\n".join(result.text for result in results))
    if not all(result.is_right for result in results):
        say(f"\nTo follow it: ladder walk {step.number} {click.format_filename(shlex.join(typed))}")
        sys.exit(1)


@click.command(context_settings=_TAKES_ANY_WORD)
@step_argument
@input_argument
def walk(name: str | None, typed: tuple[str, ...]) -> None:
    """Show your variables, a row for each turn of your main loop.

    It takes the failing case if there is one, or your own input as `ladder try` does.
    """
    from grader.learner.checking import replay_of
    from grader.pictures.text import as_table

    say(as_table(replay_of(*locate(name), typed)))


@click.command(context_settings=_TAKES_ANY_WORD)
@step_argument
@input_argument
@click.option("--between", nargs=2, metavar="BEGIN END", help="Search real English words instead.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where to write the page. The default is the workspace's pictures folder.",
)
@click.option("--open", "open_it", is_flag=True, help="Open the page in a browser.")
def show(
    name: str | None,
    typed: tuple[str, ...],
    between: tuple[str, str] | None,
    out: Path | None,
    open_it: bool,
) -> None:
    """Replay your code line by line, from its first wrong move.

    It takes the failing case if there is one, or your own input as `ladder try` does.
    """
    from grader import storage
    from grader.learner.checking import replay_of
    from grader.pictures.page import page
    from grader.pictures.text import as_picture

    workspace, step = locate(name)
    replay = replay_of(workspace, step, between or typed)
    say(as_picture(replay))
    if out:
        workspace.save(out, page(replay))
    else:
        out = workspace.root / "pictures" / f"{step.module}.html"
        storage.write(out, page(replay))
    tell(f"\nTo watch it move, open {workspace.shown(out)} in a browser.")
    if open_it:
        click.launch(out.resolve().as_uri())


@click.command()
@step_argument
def cost(name: str | None) -> None:
    """Chart your code's work beside the references', as the input grows."""
    from grader.learner.checking import public_worker
    from grader.learner.growth import Measure, as_text

    workspace, step = locate(name)
    with public_worker(workspace, step) as worker:
        charts = worker.ask(Measure(workspace.code(), step.id))
    tell("\n\n".join([step.heading, *(as_text(chart, width() - 22) for chart in charts)]))


@click.command()
@step_argument
@click.option("--seed", help="Ask the same questions each time that this is given.")
def quiz(name: str | None, seed: str | None) -> None:
    """Answer a few questions on your own passing code, a line each.

    Without STEP, it takes the last step that you solved.
    """
    from grader.learner.checking import public_worker
    from grader.learner.progress import Progress
    from grader.learner.quizzing import NotPassing, run_quiz

    workspace, step = locate(name)
    step = step if name else [step, *Progress(workspace).solved()][-1]
    with public_worker(workspace, step) as worker:
        try:
            run_quiz(workspace, step, worker, read_line, seed)
        except NotPassing as too_early:
            tell(f"{too_early} `ladder check {step.number}` says why.")
            sys.exit(1)


COMMANDS = [try_, walk, show, cost, quiz]
