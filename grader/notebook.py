"""The lessons' magics. `%load_ext grader.notebook` adds `%%answer` and `%ladder`."""

from collections.abc import Callable
from typing import Any

from IPython.display import display

from grader.course import Step
from grader.errors import BadInput, GraderFault
from grader.learner.checking import check_step, public_worker, replay_of
from grader.learner.comparison import WITHHELD, compare
from grader.learner.growth import SIZES, Measure, as_text
from grader.learner.progress import Progress
from grader.learner.trying import Try
from grader.pictures.page import page
from grader.pictures.reference import race
from grader.pictures.text import as_bars, as_picture, as_table
from grader.reports.html import render
from grader.reports.terminal import tally
from grader.submission.answers import Submission
from grader.workspace import Workspace

_USAGE = "Use `%ladder walk|show|try|cost|hint|compare STEP`, or `%ladder race BEGIN END`."


def load_ipython_extension(shell: Any) -> None:
    shell.register_magic_function(answer, "cell")
    shell.register_magic_function(ladder, "line")


def answer(line: str, cell: str) -> None:
    """%%answer STEP: save the cell as that step's file, and run its checks."""
    _politely(lambda: _check(*_locate(line), cell))


def ladder(line: str) -> None:
    """%ladder walk|show|try|cost|hint|compare STEP, or %ladder race BEGIN END."""
    plain = {"hint": _hint, "compare": _compare, "cost": _cost}
    with_input = {"walk": _walk, "show": _show, "try": _try}
    match line.split():
        case ["race", begin, end]:
            _politely(lambda: _race(begin.lower(), end.lower()))
        case [action, step] if action in plain:
            _politely(lambda: plain[action](*_locate(step)))
        case [action, step, *typed] if action in with_input:
            _politely(lambda: with_input[action](*_locate(step), *typed))
        case _:
            _say(_USAGE)


def _locate(name: str) -> tuple[Workspace, Step]:
    workspace = Workspace.find()
    return workspace, workspace.course.find(name)


def _check(workspace: Workspace, step: Step, cell: str) -> None:
    remarks = [_save(workspace, step, cell)]
    with public_worker(workspace, step) as worker:
        checked = check_step(workspace, step, worker)
    if not checked.result.attempted:
        remarks.append("Replace the `raise` with your code, and run the cell again.")
    elif checked.result.passed and (following := Progress(workspace).current(after=step)):
        remarks.append(f"The next lesson is {workspace.lesson(following).name}.")
    told = "\n\n".join(check.feedback.message for check in checked.result.failures[:1])
    text = "\n\n".join([f"{step.heading}: {tally(checked.result)}", told, *checked.notes, *remarks])
    _display("checks", text, checked=checked, tally=tally(checked.result), remarks=remarks)


def _save(workspace: Workspace, step: Step, cell: str) -> str:
    path, name = workspace.file(step), f"exercises/{step.file}"
    is_stub = not path.exists() or path.read_bytes() == step.stub.read_bytes()
    if not cell.strip() or not Submission(workspace.course, {step.file: cell.encode()}).answer_to(
        step
    ):
        own_work = " It was left as it is, and the result above is for your work there."
        return f"This cell has no answer yet, so nothing was saved to {name}." + own_work * (
            not is_stub
        )
    copy = workspace.save(path, cell)
    kept = f" The old version is backups/{copy.name}." if copy and not is_stub else ""
    return f"Saved to {name}.{kept}"


def _walk(workspace: Workspace, step: Step, *typed: str) -> None:
    replay = replay_of(workspace, step, typed)
    _display("walk", as_table(replay), replay=replay)


def _show(workspace: Workspace, step: Step, *typed: str) -> None:
    replay = replay_of(workspace, step, typed)
    display({"text/html": page(replay, "replay.html"), "text/plain": as_picture(replay)}, raw=True)


def _try(workspace: Workspace, step: Step, *typed: str) -> None:
    if not typed:
        raise BadInput("Give an input too, as in `%ladder try 4 cat cog cot,cog`.")
    with public_worker(workspace, step) as worker:
        results = worker.ask(Try(workspace.code(), step.id, typed))
    _display("code", "\n\n".join(result.text for result in results))


def _cost(workspace: Workspace, step: Step) -> None:
    with public_worker(workspace, step) as worker:
        charts = worker.ask(Measure(workspace.code(), step.id))
    _display(
        "cost", "\n\n".join(as_text(chart, 50) for chart in charts), charts=charts, sizes=SIZES
    )


def _race(begin: str, end: str) -> None:
    tallies = race(begin, end)
    _display("race", "\n\n".join(map(as_bars, tallies)), tallies=tallies)


def _hint(workspace: Workspace, step: Step) -> None:
    _say(": ".join(Progress(workspace).next_hint(step)))


def _compare(workspace: Workspace, step: Step) -> None:
    if not step.solutions():
        return _say(WITHHELD)
    with public_worker(workspace, step) as worker:
        yours = check_step(workspace, step, worker).result
        if not yours.passed:
            return _say("Run this cell again once your answer passes.")
        entrants = compare(step, yours, worker)
    return _display(
        "compare", "\n".join(f"{e.name}: {e.cost}" for e in entrants), entrants=entrants
    )


def _politely(action: Callable[[], None]) -> None:
    """A message, where a traceback of ours would teach nothing."""
    try:
        action()
    except (BadInput, GraderFault, OSError) as problem:
        _say(str(problem))


def _say(text: str) -> None:
    _display("text", text)


def _display(part: str, text: str, **values: object) -> None:
    html = render("lesson.html", part=part, text=text, **values)
    display({"text/html": html, "text/plain": text}, raw=True)
