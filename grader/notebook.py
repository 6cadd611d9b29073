"""The lessons' magics. `%load_ext grader.notebook` adds `%%answer` and `%ladder`."""

import contextlib
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle, display

from grader import storage
from grader.cli.quiz import run_quiz
from grader.course import Step
from grader.course.lessons import Numbered, Practice, Predict, numbered
from grader.course.notebooks import MY_ANSWER
from grader.course.workspace import Workspace
from grader.display.html import render
from grader.errors import BadInput, GraderFault
from grader.learn.actions import WITHHELD, Actions, Checked, NotPassing
from grader.learn.answer_cells import Conflict, replace_token, save_cell, version_of
from grader.learn.cost import as_text
from grader.learn.lesson_code import functions_of, lesson_names, still_to_pass
from grader.learn.practice import check_practice, prediction_answered
from grader.learn.standing import SPEED_IS_NEXT, SPEED_WAITS, finale, in_brief, said_once
from grader.learn.trying import words_of
from grader.text import paragraphs
from grader.tutor.replay.reference import race
from grader.tutor.replay.views import as_bars, as_picture, as_table, page

_USAGE = "Use `%ladder walk|show|try|cost|quiz|hint|compare|load STEP`, or `%ladder race A B`."


_idle: dict[Path, Actions] = {}  # By workspace. Starting a worker takes most of a cell's time.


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
            _act(_answer, step, cell)
        case [step, "replace", version]:
            _act(_answer, step, cell, version)
        case [step, "load"]:
            _act(_load, step, cell)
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
        _politely(lambda: _say(prediction_answered(_part(Predict, line), cell)))


def practice(line: str, cell: str) -> None:
    """%%practice STEP NUMBER: check the cell as that small exercise. It carries no marks."""
    code = f"\n{cell}"  # The editor counts the magic's own line too.
    _politely(lambda: _display("code", check_practice(_part(Practice, line), code).text))


def _part(kind: type[Numbered], line: str) -> Numbered:
    match words_of(line):
        case [step, number] if number.isdecimal():
            return numbered(Workspace.find().course.find(step), kind, int(number))
    raise BadInput(
        f"The first line needs a step and a number, as in `%%{kind.__name__.lower()} 3 1`."
    )


def ladder(line: str) -> None:
    """%ladder walk|show|try|cost|quiz|hint|compare|load STEP, or %ladder race BEGIN END."""
    plain: dict[str, Callable[..., None]] = {
        "hint": _hint,
        "compare": _compare,
        "cost": _cost,
        "load": _load,
        "quiz": _quiz,
    }
    with_input = {"walk": _walk, "show": _show, "try": _try}
    match words_of(line):
        case ["race", begin, end]:
            _politely(lambda: _race(begin.lower(), end.lower()))
        case [action, step] if action in plain:
            _act(plain[action], step)
        case [action, step, *typed] if action in with_input:
            _act(with_input[action], step, *typed)
        case _:
            _say(_USAGE)


def _act(show: Callable[..., None], step: str, *arguments: str) -> None:
    """Show one of a step's actions."""

    def act() -> None:
        workspace = Workspace.find()
        actions = _idle.setdefault(workspace.root, Actions(workspace))
        try:
            show(actions, workspace.course.find(step), *arguments)
        except KeyboardInterrupt:
            actions.close()  # Its worker may still owe a reply.
            raise

    _politely(act)


def _answer(actions: Actions, step: Step, cell: str, replace: str = "") -> None:
    workspace = actions.workspace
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
    place = DisplayHandle().display_id
    for number, checked in enumerate(actions.checking(step)):
        display(_result(actions, checked, saved), raw=True, display_id=place, update=number > 0)
    return None


def _result(actions: Actions, checked: Checked, saved: str) -> dict[str, str]:
    workspace, (step, result, *_), n = actions.workspace, checked, checked.step.number
    more = f"Also try `%ladder quiz {n}`, `%ladder cost {n}` and `%ladder compare {n}`."
    onward = [step.afterwards, more, finale(workspace, step)] if result.passed else []
    if onward and (following := actions.progress.current(after=step)):
        onward.append(f"The next lesson is {workspace.lesson(following).name}.")
    if result.waiting and result.attempted:
        onward = [SPEED_IS_NEXT if result.awaits_speed else SPEED_WAITS]
    told = [*(check.feedback.message for check in result.failures[:1]), checked.printed]
    text = paragraphs(saved, f"{step.heading}: {in_brief(result)}", *told, *onward)
    shown = checked._replace(result=said_once(result))
    return _output(
        "checks", text, checked=shown, in_brief=in_brief(result), saved=saved, onward=onward
    )


def _load(actions: Actions, step: Step, cell: str = "") -> None:
    """Puts the file's code in the place of the cell that asked."""
    workspace = actions.workspace
    code, kept = workspace.file(step).read_bytes(), ""
    if cell.strip() and not step.is_stub(cell.encode(errors="replace")):
        copy = workspace.root / "backups" / f"{step.module}.cell-{version_of(cell.encode())}.bak"
        storage.write(copy, cell)
        kept = f" What it held before is in backups/{copy.name}."
    text = code.decode("utf-8-sig", errors="replace").replace("\r\n", "\n").rstrip()
    heading = f"%%answer {step.number} replace {replace_token(workspace, step)}"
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


def _walk(actions: Actions, step: Step, *typed: str) -> None:
    replay = actions.replay(step, typed)
    _display("walk", as_table(replay), replay=replay)


def _show(actions: Actions, step: Step, *typed: str) -> None:
    replay = actions.replay(step, typed)
    display({"text/html": page(replay, "replay.html"), "text/plain": as_picture(replay)}, raw=True)


def _try(actions: Actions, step: Step, *typed: str) -> None:
    if not typed:
        raise BadInput("Give an input too, as in `%ladder try 4 cat cog cot,cog`.")
    _display("code", "\n\n".join(one.text for one in actions.try_input(step, typed)))


def _cost(actions: Actions, step: Step) -> None:
    charts = actions.cost(step)
    _display("cost", "\n\n".join(as_text(chart, 50) for chart in charts), charts=charts)


def _race(begin: str, end: str) -> None:
    tallies = race(begin, end)
    _display("race", as_bars(tallies), tallies=tallies)


def _quiz(actions: Actions, step: Step) -> None:
    def read_line() -> str | None:
        try:
            return input("> ")
        except (EOFError, NotImplementedError):  # The second, where a notebook is run unattended.
            return None

    run_quiz(actions, step, read_line)


def _hint(actions: Actions, step: Step) -> None:
    heading, text, _ = actions.hint(step)
    _say(f"{heading}: {text}")


def _compare(actions: Actions, step: Step) -> None:
    try:
        entrants = actions.solutions(step)
    except NotPassing:
        return _say("Run this cell again once your answer passes.")
    text = "\n".join(f"{one.name}: {one.cost}" for one in entrants)
    return _display("compare", text, entrants=entrants) if entrants else _say(WITHHELD)


def _politely(action: Callable[[], None]) -> None:
    """A message, where a traceback of ours would teach nothing."""
    try:
        action()
    except (BadInput, GraderFault, OSError) as problem:
        _say(str(problem))


def _say(text: str) -> None:
    _display("text", text)


def _display(part: str, text: str, **values: object) -> None:
    display(_output(part, text, **values), raw=True)


def _output(part: str, text: str, **values: object) -> dict[str, str]:
    return {"text/html": render("lesson.html", part=part, text=text, **values), "text/plain": text}
