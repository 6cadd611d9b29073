"""The lessons' magics. `%load_ext grader.notebook` adds `%%answer` and `%ladder`."""

from collections.abc import Callable
from typing import Any

from IPython.display import display

from grader.checks.stage import Stage
from grader.course import Step
from grader.errors import BadInput, GraderFault
from grader.learner.checking import check_step, public_worker
from grader.learner.comparison import WITHHELD, compare
from grader.learner.progress import Progress
from grader.pictures.page import page
from grader.pictures.replay import Picture, reference_panel
from grader.pictures.request import Draw
from grader.reports.html import render
from grader.reports.terminal import tally
from grader.submission.answers import Submission
from grader.words import WordGraph, english
from grader.workspace import Workspace

_USAGE = "Use `%ladder walk|show|hint|compare STEP`, or `%ladder race BEGIN END`."


def load_ipython_extension(shell: Any) -> None:
    shell.register_magic_function(answer, "cell")
    shell.register_magic_function(ladder, "line")


def answer(line: str, cell: str) -> None:
    """%%answer STEP: save the cell as that step's file, and run its checks."""
    _politely(lambda: _check(*_locate(line), cell))


def ladder(line: str) -> None:
    """%ladder walk|show|hint|compare STEP, or %ladder race BEGIN END."""
    actions = {"walk": _walk, "show": _show, "hint": _hint, "compare": _compare}
    match line.split():
        case ["race", begin, end]:
            _politely(lambda: _race(begin.lower(), end.lower()))
        case [action, step] if action in actions:
            _politely(lambda: actions[action](*_locate(step)))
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


def _picture(workspace: Workspace, step: Step, code: dict[str, bytes]) -> Picture:
    with public_worker(workspace, step) as worker:
        return worker.ask(Draw(code, step.id))


def _walk(workspace: Workspace, step: Step) -> None:
    picture = _picture(workspace, step, {step.file: step.stub.read_bytes()})
    _display("walk", f"A walk through {picture.call}", picture=picture)


def _show(workspace: Workspace, step: Step) -> None:
    _replay(_picture(workspace, step, workspace.code()))


def _race(begin: str, end: str) -> None:
    """One-sided against two-sided search, on real English."""
    if len(begin) != len(end) or begin == end:
        raise BadInput("Give two different words of the same length.")
    graph = WordGraph([begin, end, *(word for word in english() if len(word) == len(begin))])
    stage = Stage(graph, begin, end)
    panels = [
        reference_panel(stage, "From one end"),
        reference_panel(stage._replace(two_sided=True), "From both ends"),
    ]
    _replay(Picture.of(f"Words expanded from {begin} to {end}", "", stage, panels))


def _replay(picture: Picture) -> None:
    if picture.layout:
        height = 440 + 55 * max(row for _, row in picture.layout.places.values())
    else:
        height = 290 + 29 * min(40, max(len(panel.by_level()) for panel in picture.panels))
    text = "\n".join(f"{panel.title}: {panel.verdict}" for panel in picture.panels)
    _display("replay", text, page=page(picture), height=height)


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
