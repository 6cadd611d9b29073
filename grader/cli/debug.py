"""Runs a failing case in the learner's own process, where debuggers work."""

import copy
import os
import pdb
import sys
import traceback
from bdb import BdbQuit
from typing import Any

from grader.course.workspace import Workspace
from grader.display.console import say, tell
from grader.engine.guest import plain
from grader.engine.guest.loader import Loader
from grader.engine.guest.outline import compiled
from grader.errors import BadInput
from grader.steps import spell
from grader.steps.spelling import spell_call
from grader.submission.answers import Submission
from grader.submission.program import program_of
from grader.text import printable


def run_here(workspace: Workspace, name: str, args: tuple[Any, ...], step_through: bool) -> None:
    submission = Submission(workspace.course, workspace.code())

    def compile_here(label: str, text: str) -> list[list[str]]:
        try:
            return compiled(str(workspace.root / label), text)  # A debugger needs real paths.
        except SyntaxError as error:
            raise BadInput(f"Debugging uses your own Python, which cannot read: {error}") from None

    program = program_of(submission, submission.answers[name], compile_here)
    if program.files:  # The learner's own copies serve here.
        os.chdir(folder := workspace.root / "exercises")
        sys.path.append(str(folder))
    entry, modules = program.without(set())
    function = Loader(modules, *[lambda *_: None] * 3).load(entry)
    if not function:
        raise BadInput(f"{name} could not be loaded. `ladder check` says why.")
    tell(f"Calling {spell_call(name, args)}\n\nThere is no time limit here: Ctrl-C stops it.\n")
    try:
        args = copy.deepcopy(args)
        result = pdb.runcall(function, *args) if step_through else function(*args)
        tell(f"It returned {spell(plain.decode(plain.encode(result)))}")
    except BdbQuit:
        pass
    except BaseException as error:
        files = {str(workspace.root / label) for label in submission.cells}
        own = [f for f in traceback.extract_tb(error.__traceback__) if f.filename in files]
        lines = traceback.format_list(own[-10:]) + traceback.format_exception_only(error)
        say(printable("".join(lines)).rstrip())
