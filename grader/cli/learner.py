"""The learner's commands. Each parses its arguments, takes an action, and shows the result."""

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader import storage
from grader.cli.options import chosen_course, course_option
from grader.course import Step
from grader.course.workspace import SETTINGS, Workspace
from grader.display.console import has_colour, read_line, say, tell, width, wrap
from grader.errors import BadInput
from grader.learn.progress import Progress
from grader.learn.standing import finale, in_brief, what_next
from grader.text import count

if TYPE_CHECKING:
    from grader.learn.actions import Actions

_TAKES_ANY_WORD = {"ignore_unknown_options": True}
input_argument = click.argument("typed", metavar="[ARG]...", nargs=-1)


commands = click.Group("For learners")
step_argument = click.argument("name", metavar="[STEP]", required=False)


def locate(name: str | None) -> tuple[Workspace, Step]:
    """The workspace, and the named step or else the one that the learner is on."""
    workspace = Workspace.find()
    if name:
        return workspace, workspace.course.find(name)
    return workspace, Progress(workspace).current() or workspace.course.steps[-1]


@contextmanager
def acting_on(name: str | None, or_solved: bool = False) -> Iterator[tuple["Actions", Step]]:
    """Give the actions, and the step. Without a name, `or_solved` prefers the last one solved."""
    from grader.learn.actions import Actions

    workspace, step = locate(name)
    if or_solved and not name:
        step = [step, *Progress(workspace).solved()][-1]
    with Actions(workspace, step) as actions:
        yield actions, step


def show_progress() -> None:
    if not (workspace := Workspace.around(Path.cwd())):
        tell("`ladder play` is the puzzle as a game.")
        tell("`ladder init DIR` makes a workspace to learn in.")
        tell("`ladder --help` lists every command.")
        return
    progress = Progress(workspace)
    solved, current = progress.solved(), progress.current()
    for step in workspace.course.steps:
        mark = click.style("✓", fg="green") if step in solved else "▸" if step == current else "○"
        say(f"{mark} {step.number:>2}  {step.title}")
    if workspace.course.brief:
        tell(f"\n{workspace.course.brief}")
    tell(f"\n{len(solved)} of {len(workspace.course.steps)} steps solved.")
    if current:
        file = workspace.shown(workspace.file(current))
        if progress.is_new and workspace.course.is_about_ladders:
            tell("New here? `ladder play` is the puzzle as a game.")
        tell(f"Next: edit {file}, and run `ladder watch`.")
        if current.lesson.exists():
            tell(f"`ladder lesson` teaches step {current.number}.")
    else:
        tell(finale(workspace))


@commands.command()
@click.argument(
    "folder", metavar="[DIR]", required=False, type=click.Path(file_okay=False, path_type=Path)
)
@course_option
@click.option("--update", is_flag=True, help="Bring the lessons up to date too, keeping your own.")
def init(folder: Path | None, course_folder: Path | None, update: bool) -> None:
    """Make a workspace in DIR or in this empty folder, or add what is missing to one."""
    from grader.learn.lesson_updates import outdated, update_lessons

    if not folder:
        here = Path.cwd()
        folder = Workspace.find().root if Workspace.around(here) or any(here.iterdir()) else here
    root = folder.resolve()
    is_new = course_folder or not any(root.glob("*"))
    workspace = Workspace(root, chosen_course(course_folder)) if is_new else Workspace.at(root)
    if workspace.is_clone:
        raise BadInput(f"{folder} is the course itself. Name a new folder for your workspace.")
    if course_folder and (root / SETTINGS).exists():
        workspace.save(root / SETTINGS, workspace.settings())
    added = workspace.fill()
    is_here = root == Path.cwd()
    name = "this folder" if is_here else folder
    tell(f"Added {count(len(added), 'file')} to {name}." if added else f"{folder} is complete.")
    if update:
        tell("\n".join(update_lessons(workspace)) or "The lessons are up to date.")
    elif outdated(workspace):
        tell("There are newer lessons. `ladder init --update` gets them, and keeps your changes.")
    if workspace.course.brief:
        tell(f"\n{workspace.course.brief}\n")
    game = "Try `ladder play`, and then run" if workspace.course.is_about_ladders else "Run"
    tell(f"{'' if is_here else f'Next: go into {folder}. '}{game} `ladder watch`.")
    if any(step.lesson.exists() for step in workspace.course.steps):
        tell("If you prefer notebooks, `ladder lesson` opens the first one in JupyterLab.")


@commands.command()
@step_argument
def check(name: str | None) -> None:
    """Run a step's public checks. STEP may also be `core` or `all`."""
    from grader.cli.step_report import step_report
    from grader.learn.actions import Actions

    workspace = Workspace.find()
    steps = workspace.course.select(name.split(",")) if name else [locate(None)[1]]
    runs = []
    with Actions(workspace, *steps) as actions:
        for step in steps:
            for checked in actions.checking(step):
                say(step_report(checked) + "\n")
            runs.append(checked)
    step, result, *_ = next((run for run in runs if not run.result.passed), runs[-1])
    tell(what_next(workspace, step, result))
    sys.exit(0 if result.passed else 1)


@commands.command()
@step_argument
def watch(name: str | None) -> None:
    """Check on every save, and move on when a step passes."""
    from grader.cli.watch import watch

    watch(*locate(name))


@commands.command()
@step_argument
def hint(name: str | None) -> None:
    """Show the next hint: first a nudge, at last an outline."""
    with acting_on(name) as (actions, step):
        heading, text, _ = actions.hint(step)
    say(click.style(wrap(f"{step.heading} · {heading}"), bold=True))
    tell(f"\n{text}")


@commands.command()
@step_argument
@click.option("--give-up", is_flag=True, help="Show them although the step does not pass yet.")
def solution(name: str | None, give_up: bool) -> None:
    """Compare your answer with the reference solutions.

    Without STEP, shows the last step that you solved; with --give-up, the one that you are on.
    """
    from rich.console import Console
    from rich.syntax import Syntax

    from grader.learn.actions import WITHHELD, NotPassing

    with acting_on(name, or_solved=not give_up) as (actions, step):
        try:
            entrants = actions.solutions(step, give_up)
        except NotPassing as too_early:
            tell(
                f"{too_early} `ladder hint {step.number}` may be all that you need; "
                f"`ladder solution {step.number} --give-up` shows it anyway."
            )
            sys.exit(1)
    if not entrants:
        return tell(WITHHELD)
    for entrant in entrants[:-1]:
        say(click.style(f"{step.heading} · {entrant.name}\n", bold=True))
        if has_colour():
            Console().print(Syntax(entrant.code, "python", theme="ansi_dark", word_wrap=True))
        else:
            say(entrant.code)
    tell("On the public checks:")
    tell("\n".join(f"  {entrant.name}: {entrant.cost}" for entrant in entrants))
    return None


@commands.command()
@step_argument
@click.option("--pdb", "step_through", is_flag=True, help="Step through it in Python's debugger.")
def debug(name: str | None, step_through: bool) -> None:
    """Run the failing case here, so that breakpoints work."""
    from grader.cli.debug import run_here

    with acting_on(name) as (actions, step):
        result = actions.check(step).result
    for failure in result.failures:
        if failure.feedback.example:
            run_here(actions.workspace, *failure.feedback.example, step_through)
            return tell(f"\nIn the check, it {failure.feedback.summary}")
    return tell(
        f"No small case fails in step {step.number}. `ladder check {step.number}` says more."
    )


@commands.command()
@step_argument
def reset(name: str | None) -> None:
    """Put a step's stub back, and keep a copy of your work."""
    workspace, step = locate(name)
    file = workspace.shown(workspace.file(step))
    if workspace.is_clone:
        raise BadInput(f"This is a clone of the kit, so git has the stub: `git stash push {file}`.")
    copy = workspace.save(workspace.file(step), step.stub.read_bytes())
    Progress(workspace).forget(step)
    for other in workspace.file(step).parent.glob(f"*{step.module}*.py"):
        if other != workspace.file(step):
            tell(f"{workspace.shown(other)} stays, and is checked until you write an answer here.")
    tell(
        f"{file} is the stub again."
        + (f" Your work is in {workspace.shown(copy)}." if copy else "")
    )


@commands.command()
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where to write it. The default is submission.zip in the workspace.",
)
def submit(out: Path | None) -> None:
    """Write the zip to hand in, and check what it holds."""
    from grader.learn.actions import Actions

    workspace = Workspace.find()
    files, out = workspace.code(), out or workspace.root / "submission.zip"
    copy = workspace.save(out, storage.zipped(files))
    kept = f" The old one is {workspace.shown(copy)}." if copy else ""
    if workspace.course.brief:
        tell(f"{workspace.course.brief}\n")
    tell(f"Wrote {workspace.shown(out)}.{kept} On the public checks, it gets:")
    with Actions(workspace) as actions:
        for step in workspace.course.steps:
            result = actions.check(step, files).result
            state = f"answered, and only {in_brief(result)}; see `ladder check {step.number}`"
            state = "answered, and passes the public checks" if result.passed else state
            tell(f"  {step.heading}: {state if result.attempted else 'not answered'}")


@commands.command()
@step_argument
@click.option("--text", is_flag=True, help="Read it here, in the terminal.")
def lesson(name: str | None, text: bool) -> None:
    """Open a step's lesson in JupyterLab, or read it in the terminal."""
    import subprocess
    from importlib.util import find_spec

    from grader.cli.lesson import read_lesson
    from grader.learn.lesson_updates import current_lesson

    workspace, step = locate(name)
    if not text and find_spec("jupyterlab"):
        command = [sys.executable, "-m", "jupyterlab", f"--notebook-dir={workspace.root}"]
        notebook, update = current_lesson(workspace, step)
        if update:
            tell(update)
        sys.exit(subprocess.call([*command, str(notebook)]))
    read_lesson(workspace, step)
    if not text:
        tell("\nWith JupyterLab, this lesson is a notebook that you can change and run. To get it:")
        # Without &, PowerShell takes a quoted path for text and not for a command.
        call = "& " if sys.platform == "win32" else ""
        say(f'  {call}"{sys.executable}" -m pip install jupyterlab')  # Unwrapped, to be copied.


@commands.command()
@click.argument("words", metavar="[BEGIN END]", nargs=-1)
def play(words: tuple[str, ...]) -> None:
    """Play the puzzle: type a word at a time, from BEGIN to END."""
    from grader.cli.puzzle import play

    if len(words) not in (0, 2):
        raise BadInput("Give two words, as in `ladder play cold warm`, or none.")
    play(words, Workspace.around(Path.cwd()))


@commands.command("try", context_settings=_TAKES_ANY_WORD)
@click.argument("name", metavar="STEP")
@click.argument("typed", metavar="ARG...", nargs=-1, required=True)
def try_(name: str, typed: tuple[str, ...]) -> None:
    """Call your function on an input of your own.

    Type it without quotes or brackets: `ladder try 4 cat cog cot,cog`. An empty list is `-`, a
    graph is `cat-cot-dot,cat-bat`, and a grid is `010,000,100`. Two words alone search English.
    In a course of your instructor's, a tuple is `0:1`, and any value may be typed as in Python,
    in quotes.
    """
    with acting_on(name) as (actions, step):
        results = actions.try_input(step, typed)
    tell("\n\n".join(result.text for result in results))
    if not all(result.is_right for result in results):
        say(f"\nTo follow it: ladder walk {step.number} {click.format_filename(shlex.join(typed))}")
        sys.exit(1)


@commands.command(context_settings=_TAKES_ANY_WORD)
@step_argument
@input_argument
def walk(name: str | None, typed: tuple[str, ...]) -> None:
    """Show your variables, a row for each turn of your main loop.

    It takes the failing case if there is one, or your own input as `ladder try` does.
    """
    from grader.tutor.replay.views import as_table

    with acting_on(name) as (actions, step):
        say(as_table(actions.replay(step, typed)))


@commands.command(context_settings=_TAKES_ANY_WORD)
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
    from grader.tutor.replay.views import as_picture, page

    with acting_on(name) as (actions, step):
        workspace, replay = actions.workspace, actions.replay(step, between or typed)
    say(as_picture(replay))
    if out:
        workspace.save(out, page(replay))
    else:
        out = workspace.root / "pictures" / f"{step.module}.html"
        storage.write(out, page(replay))
    tell(f"\nTo watch it move, open {workspace.shown(out)} in a browser.")
    if open_it:
        click.launch(out.resolve().as_uri())


@commands.command()
@step_argument
def cost(name: str | None) -> None:
    """Chart your code's work beside the references', as the input grows."""
    from grader.learn.cost import as_text

    with acting_on(name) as (actions, step):
        charts = actions.cost(step)
    tell("\n\n".join([step.heading, *(as_text(chart, width() - 22) for chart in charts)]))


@commands.command()
@step_argument
@click.option("--seed", help="Ask the same questions each time that this is given.")
def quiz(name: str | None, seed: str | None) -> None:
    """Answer a few questions on your own passing code, a line each.

    Without STEP, it takes the last step that you solved.
    """
    from grader.cli.quiz import run_quiz
    from grader.learn.actions import NotPassing

    with acting_on(name, or_solved=True) as (actions, step):
        try:
            run_quiz(actions, step, read_line, seed)
        except NotPassing as too_early:
            tell(f"{too_early} `ladder check {step.number}` says why.")
            sys.exit(1)


@commands.command()
@click.argument("begin")
@click.argument("end")
@click.option(
    "--words",
    "file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A UTF-8 file with one word a line, in any alphabet. The default is English.",
)
@click.option("--all", "every", is_flag=True, help="List every shortest ladder.")
@click.option("--json", "as_json", is_flag=True, help='Print {"length": N, "ladders": [[...]]}.')
@click.option(
    "--show",
    "page_file",
    metavar="PAGE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Draw the search too, and write its replay to this HTML file.",
)
def solve(**options: Any) -> None:
    """Find a shortest ladder from BEGIN to END."""
    from grader.cli.puzzle import solve

    solve(**options)
