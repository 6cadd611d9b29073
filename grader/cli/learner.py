"""The learner's commands."""

import sys
from pathlib import Path

import click

from grader.cli.options import chosen_course, course_option, locate, step_argument
from grader.errors import BadInput
from grader.learner.finale import finale
from grader.learner.hints import next_hint
from grader.learner.progress import Progress
from grader.reports.console import has_colour, say, tell, wrap
from grader.text import count
from grader.workspace import SETTINGS, Workspace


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
        tell(f"`ladder lesson` teaches step {current.number}.")
    else:
        tell(finale(workspace))


@click.command()
@click.argument(
    "folder", metavar="[DIR]", required=False, type=click.Path(file_okay=False, path_type=Path)
)
@course_option
@click.option("--update", is_flag=True, help="Bring the lessons up to date too, keeping your own.")
def init(folder: Path | None, course_folder: Path | None, update: bool) -> None:
    """Make a workspace in DIR or in this empty folder, or add what is missing to one."""
    from grader.learner.lesson_updates import outdated, update_lessons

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
    tell("If you prefer notebooks, `ladder lesson` opens the first one in JupyterLab.")


@click.command()
@step_argument
def check(name: str | None) -> None:
    """Run a step's public checks. STEP may also be `core` or `all`."""
    from grader.learner.checking import check_step, public_worker, what_next
    from grader.reports.terminal import step_report

    workspace = Workspace.find()
    steps = workspace.course.select(name.split(",")) if name else [locate(None)[1]]
    runs = []
    with public_worker(workspace, *steps) as worker:
        for step in steps:
            runs.append(check_step(workspace, step, worker))
            say(step_report(*runs[-1]) + "\n")
    unsolved = [run for run in runs if not run.result.passed]
    tell(what_next(workspace, unsolved[0] if unsolved else runs[-1]))
    sys.exit(1 if unsolved else 0)


@click.command()
@step_argument
def watch(name: str | None) -> None:
    """Check on every save, and move on when a step passes."""
    from grader.learner.watch import watch

    watch(*locate(name))


@click.command()
@step_argument
def hint(name: str | None) -> None:
    """Show the next hint: first a nudge, at last an outline."""
    workspace, step = locate(name)
    heading, text = next_hint(workspace, step)
    say(click.style(wrap(f"{step.heading} · {heading}"), bold=True))
    tell(f"\n{text}")


@click.command()
@step_argument
@click.option("--give-up", is_flag=True, help="Show them although the step does not pass yet.")
def solution(name: str | None, give_up: bool) -> None:
    """Compare your answer with the reference solutions.

    Without STEP, shows the last step that you solved; with --give-up, the one that you are on.
    """
    from rich.console import Console
    from rich.syntax import Syntax

    from grader.learner.checking import check_step, public_worker
    from grader.learner.comparison import WITHHELD, compare

    workspace, step = locate(name)
    if not (name or give_up):
        step = [step, *Progress(workspace).solved()][-1]
    if not step.solutions():
        return tell(WITHHELD)
    with public_worker(workspace, step) as worker:
        yours = check_step(workspace, step, worker).result
        if not (yours.passed or give_up):
            tell(
                f"Step {step.number} does not pass yet. `ladder hint {step.number}` may be all "
                f"that you need; `ladder solution {step.number} --give-up` shows it anyway."
            )
            sys.exit(1)
        entrants = compare(step, yours, worker)
    for entrant in entrants[:-1]:
        say(click.style(f"{step.heading} · {entrant.name}\n", bold=True))
        if has_colour():
            Console().print(Syntax(entrant.code, "python", theme="ansi_dark", word_wrap=True))
        else:
            say(entrant.code)
    tell("On the public checks:")
    tell("\n".join(f"  {entrant.name}: {entrant.cost}" for entrant in entrants))
    return None


@click.command()
@step_argument
@click.option("--pdb", "step_through", is_flag=True, help="Step through it in Python's debugger.")
def debug(name: str | None, step_through: bool) -> None:
    """Run the failing case here, so that breakpoints work."""
    from grader.learner.checking import check_step, public_worker
    from grader.learner.debug import run_here

    workspace, step = locate(name)
    with public_worker(workspace, step) as worker:
        result = check_step(workspace, step, worker).result
    for failure in result.failures:
        if failure.feedback.example:
            run_here(workspace, *failure.feedback.example, step_through)
            return tell(f"\nIn the check, it {failure.feedback.summary}")
    return tell(
        f"No small case fails in step {step.number}. `ladder check {step.number}` says more."
    )


@click.command()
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


@click.command()
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where to write it. The default is submission.zip in the workspace.",
)
def submit(out: Path | None) -> None:
    """Write the zip to hand in, and check what it holds."""
    from grader.archives import zipped
    from grader.learner.checking import check_step, public_worker
    from grader.reports.terminal import tally

    workspace = Workspace.find()
    files, out = workspace.code(), out or workspace.root / "submission.zip"
    copy = workspace.save(out, zipped(files))
    kept = f" The old one is {workspace.shown(copy)}." if copy else ""
    if workspace.course.brief:
        tell(f"{workspace.course.brief}\n")
    tell(f"Wrote {workspace.shown(out)}.{kept} On the public checks, it gets:")
    with public_worker(workspace) as worker:
        for step in workspace.course.steps:
            result = check_step(workspace, step, worker, files).result
            state = f"answered, and only {tally(result)}; see `ladder check {step.number}`"
            state = "answered, and passes the public checks" if result.passed else state
            tell(f"  {step.heading}: {state if result.attempted else 'not answered'}")


@click.command()
@step_argument
@click.option("--text", is_flag=True, help="Read it here, in the terminal.")
def lesson(name: str | None, text: bool) -> None:
    """Open a step's lesson in JupyterLab, or read it in the terminal."""
    import subprocess
    from importlib.util import find_spec

    from grader.learner.lesson_updates import current_lesson
    from grader.learner.text_lesson import read_lesson

    workspace, step = locate(name)
    if not text and find_spec("jupyterlab"):
        command = [sys.executable, "-m", "jupyterlab", f"--notebook-dir={workspace.root}"]
        sys.exit(subprocess.call([*command, str(current_lesson(workspace, step))]))
    read_lesson(workspace, step)
    if not text:
        tell("\nWith JupyterLab, this lesson is a notebook that you can change and run. To get it:")
        # Without &, PowerShell takes a quoted path for text and not for a command.
        call = "& " if sys.platform == "win32" else ""
        say(f'  {call}"{sys.executable}" -m pip install jupyterlab')  # Unwrapped, to be copied.


@click.command()
@click.argument("words", metavar="[BEGIN END]", nargs=-1)
def play(words: tuple[str, ...]) -> None:
    """Play the puzzle: type a word at a time, from BEGIN to END."""
    from grader.learner.game import play

    if len(words) not in (0, 2):
        raise BadInput("Give two words, as in `ladder play cold warm`, or none.")
    play(words, Workspace.around(Path.cwd()))


COMMANDS = [init, play, check, watch, hint, solution, debug, lesson, reset, submit]
