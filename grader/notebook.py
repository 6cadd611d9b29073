"""The lessons' magics. `%load_ext grader.notebook` adds `%%answer` and `%ladder`."""

import contextlib
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from grader import storage
from grader.course import Step
from grader.errors import BadInput, GraderFault
from grader.learner.calling import functions_of, still_to_pass
from grader.learner.cells import Conflict, leave_for, save_cell, version_of
from grader.learner.checking import check_step
from grader.learner.comparison import WITHHELD, compare
from grader.learner.finale import finale
from grader.learner.growth import Measure, as_text
from grader.learner.hints import next_hint
from grader.learner.lasting_worker import lasting_worker
from grader.learner.lesson_cells import lesson_names
from grader.learner.practice import check_practice
from grader.learner.progress import Progress
from grader.learner.quizzing import run_quiz
from grader.learner.trying import Try, words_of
from grader.lessons import MY_ANSWER, PRACTICE, PREDICT, Part, Practice, numbered
from grader.pictures.page import page
from grader.pictures.reference import race
from grader.pictures.replay import Replay
from grader.pictures.request import Draw
from grader.pictures.text import as_bars, as_picture, as_table
from grader.reports.html import render
from grader.reports.terminal import said_once, tally
from grader.workspace import Workspace

_USAGE = "Use `%ladder walk|show|try|cost|quiz|hint|compare|load STEP`, or `%ladder race A B`."


def load_ipython_extension(shell: Any) -> None:
    shell.register_magic_function(answer, "cell")
    for magic in (after, predict, practice):
        shell.register_magic_function(magic, "cell")
    shell.register_magic_function(ladder, "line")
    if not getattr(shell, "has_ladder_hooks", False):  # It may be loaded again.
        shell.has_ladder_hooks = True
        shell.input_transformers_cleanup.insert(0, _answer_line_first)
        shell.events.register("post_run_cell", _notice_an_unsaved_answer)
    with contextlib.suppress(BadInput):
        for name, function in lesson_names(Workspace.find()).items():
            shell.user_ns.setdefault(name, function)


def answer(line: str, cell: str) -> None:
    """%%answer STEP: save the cell as that step's file, and run its checks."""
    match line.partition("#")[0].split():
        case [step]:
            _politely(lambda: _answer(*_locate(step), cell))
        case [step, "replace", version]:
            _politely(lambda: _answer(*_locate(step), cell, version))
        case [step, "load"]:
            _politely(lambda: _load(*_locate(step), cell))
        case _:
            _say("Nothing was saved. The first line must name a step, as `%%answer 4` does.")


def after(line: str, cell: str) -> None:
    """%%after STEP...: run the cell, once those steps are solved."""
    if waiting := still_to_pass(Workspace.find(), line.split()):
        _say(waiting)
    else:
        _shell().run_cell(cell)


def predict(line: str, cell: str) -> None:
    """%%predict STEP NUMBER: show the lesson's answer, once the cell holds one of yours."""
    if cell.strip() in ("", MY_ANSWER.strip()):
        _say(f"Type what you think after “{MY_ANSWER.strip()}”, and run the cell again.")
    else:
        _politely(lambda: _say(_part(PREDICT, line).text.partition("\n")[2]))


def practice(line: str, cell: str) -> None:
    """%%practice STEP NUMBER: check the cell as that small exercise. It carries no marks."""
    _politely(
        lambda: _display("code", check_practice(Practice.of(_part(PRACTICE, line)), cell).text)
    )


def _part(magic: str, line: str) -> Part:
    match words_of(line):
        case [step, number] if number.isdecimal():
            return numbered(_locate(step)[1], magic, int(number))
    raise BadInput(f"The first line needs a step and a number, as in `{magic} 3 1`.")


def ladder(line: str) -> None:
    """%ladder walk|show|try|cost|quiz|hint|compare|load STEP, or %ladder race BEGIN END."""
    plain = {"hint": _hint, "compare": _compare, "cost": _cost, "load": _load, "quiz": _quiz}
    with_input = {"walk": _walk, "show": _show, "try": _try}
    match words_of(line):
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


def _answer(workspace: Workspace, step: Step, cell: str, replace: str = "") -> None:
    for name, function in functions_of(workspace):
        if workspace.course.functions[name] == step:
            _shell().user_ns[name] = function
    path = workspace.file(step)
    if cell.strip() and not step.is_stub(cell.encode(errors="replace")):
        saved = save_cell(workspace, step, _this_cell(), cell, replace, _this_sitting())
    elif path.exists() and not step.is_stub(path.read_bytes()):
        saved = (
            f"This cell has none of your work, so nothing was saved. The result below is for "
            f"exercises/{step.file}. To bring that here, run the cell with the first line "
            f"`%%answer {step.number} load`."
        )
    else:
        saved = "Replace the `raise` with your code, and run the cell again."
    if isinstance(saved, Conflict):
        text = "\n".join([f"Nothing was saved. {saved.why}", *saved.difference])
        return _display("conflict", text, conflict=saved, step=step)
    with lasting_worker(workspace) as worker:
        checked = check_step(workspace, step, worker)
    n = step.number
    more = f"Also try `%ladder quiz {n}`, `%ladder cost {n}` and `%ladder compare {n}`."
    onward = [more, finale(workspace, step)] if checked.result.passed else []
    if onward and (following := Progress(workspace).current(after=step)):
        onward.append(f"The next lesson is {workspace.lesson(following).name}.")
    told = [check.feedback.message for check in checked.result.failures[:1]]
    text = "\n\n".join([saved, f"{step.heading}: {tally(checked.result)}", *told, *onward])
    shown = checked._replace(result=said_once(checked.result))
    values = {"checked": shown, "tally": tally(checked.result), "saved": saved, "onward": onward}
    return _display("checks", text, **values)


def _load(workspace: Workspace, step: Step, cell: str = "") -> None:
    """Puts the file's code in the place of the cell that asked."""
    code, kept = workspace.file(step).read_bytes(), ""
    if cell.strip() and not step.is_stub(cell.encode(errors="replace")):
        copy = workspace.root / "backups" / f"{step.module}.cell-{version_of(cell.encode())}.bak"
        storage.write(copy, cell)
        kept = f" What it held before is in backups/{copy.name}."
    text = code.decode("utf-8-sig", errors="replace").replace("\r\n", "\n").rstrip()
    heading = f"%%answer {step.number} replace {leave_for(workspace, step)}"
    _shell().set_next_input(f"{heading}\n{text}", replace=True)
    leave = "Its first line lets it replace that version of the file, once."
    _say(f"This cell now has the code of exercises/{step.file}. {leave}{kept}")


def _shell() -> Any:
    return get_ipython()


def _this_cell() -> str:
    request = getattr(_shell(), "parent_header", None) or {}
    cell = request.get("metadata", {}).get("cellId", "")
    return f"{os.environ.get('JPY_SESSION_NAME', '')}#{cell}"


def _this_sitting() -> str:
    """It changes whenever the notebook is opened again."""
    return str(
        (getattr(_shell(), "parent_header", None) or {}).get("header", {}).get("session", "")
    )


def _answer_line_first(lines: list[str]) -> list[str]:
    """IPython takes a cell magic only on the first line, but people put comments above it."""
    first = next((i for i, line in enumerate(lines) if line.strip()[:1] not in ("", "#")), 0)
    if lines[first:] and lines[first].lstrip().startswith("%%answer"):
        return [lines[first].lstrip(), *lines[:first], *lines[first + 1 :]]
    return lines


def _notice_an_unsaved_answer(result: Any) -> None:
    code = getattr(result.info, "raw_cell", "")
    defined = re.findall(r"(?m)^def (\w+)\(", code) if "%%answer" not in code else []
    workspace = Workspace.around(Path.cwd()) if defined else None
    steps = workspace.course.functions if workspace else {}
    for step in [steps[name] for name in defined if name in steps][:1]:
        first_line = f"`%%answer {step.number}`"
        _say(f"This cell was not saved or checked. For that, its first line must be {first_line}.")


def _replay(workspace: Workspace, step: Step, typed: tuple[str, ...]) -> Replay:
    with lasting_worker(workspace) as worker:
        return worker.ask(Draw(workspace.code(), step.id, typed))


def _walk(workspace: Workspace, step: Step, *typed: str) -> None:
    replay = _replay(workspace, step, typed)
    _display("walk", as_table(replay), replay=replay)


def _show(workspace: Workspace, step: Step, *typed: str) -> None:
    replay = _replay(workspace, step, typed)
    display({"text/html": page(replay, "replay.html"), "text/plain": as_picture(replay)}, raw=True)


def _try(workspace: Workspace, step: Step, *typed: str) -> None:
    if not typed:
        raise BadInput("Give an input too, as in `%ladder try 4 cat cog cot,cog`.")
    with lasting_worker(workspace) as worker:
        results = worker.ask(Try(workspace.code(), step.id, typed))
    _display("code", "\n\n".join(result.text for result in results))


def _cost(workspace: Workspace, step: Step) -> None:
    with lasting_worker(workspace) as worker:
        charts = worker.ask(Measure(workspace.code(), step.id))
    _display("cost", "\n\n".join(as_text(chart, 50) for chart in charts), charts=charts)


def _race(begin: str, end: str) -> None:
    tallies = race(begin, end)
    _display("race", as_bars(tallies), tallies=tallies)


def _quiz(workspace: Workspace, step: Step) -> None:
    def read_line() -> str | None:
        try:
            return input("> ")
        except (EOFError, NotImplementedError):  # The second, where a notebook is run unattended.
            return None

    with lasting_worker(workspace) as worker:
        run_quiz(workspace, step, worker, read_line)


def _hint(workspace: Workspace, step: Step) -> None:
    _say(": ".join(next_hint(workspace, step)))


def _compare(workspace: Workspace, step: Step) -> None:
    if not step.solutions():
        return _say(WITHHELD)
    with lasting_worker(workspace) as worker:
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
