"""Runs what each learner's command does on a step, so that none of them first breaks in class."""

import contextlib
import io
import shlex
import tempfile
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from grader import storage
from grader.authoring.catalogue import mutants
from grader.classroom.handouts.pack import course_for_learners
from grader.classroom.settings import Settings
from grader.cli.lesson import read_lesson
from grader.cli.step_report import step_report
from grader.course import BUILT_IN, Course, Step
from grader.course.loading import load_course
from grader.course.workspace import Workspace
from grader.errors import BadInput, NothingToShow
from grader.learn.actions import Actions
from grader.learn.cost import as_text
from grader.learn.standing import what_next
from grader.tutor.replay.views import as_picture, as_table, page


def broken_commands(course: Course, step: Step) -> Iterator[str]:
    """Each command is tried in the course itself, and then in the copy that a pack has."""
    right = storage.read_text(step.solutions()[0], megabytes=1)
    with tempfile.TemporaryDirectory() as folder:
        found = list(_in(Workspace(Path(folder, "whole"), course), step, right))
        if not found and course.root != BUILT_IN:
            pack = course_for_learners(course, Settings(course, (step.id,)))
            storage.write_all(Path(folder, "pack"), pack)
            workspace = Workspace(Path(folder, "work"), load_course(Path(folder, "pack")))
            found = [
                f"in a pack, {one}" for one in _in(workspace, workspace.course.find(step.id), right)
            ]
    yield from dict.fromkeys(found)


def _in(workspace: Workspace, step: Step, right: str) -> Iterator[str]:
    workspace.fill()
    with Actions(workspace, step) as actions:
        tried = (one.code for one in islice(mutants(right), 12))
        wrong = (c for c in tried if not actions.check(step, {step.file: c.encode()}).result.passed)
        for code in filter(None, [next(wrong, ""), right]):
            storage.write(workspace.file(step), code)
            for name, command in _commands(actions, step, code is right).items():
                try:
                    with (
                        contextlib.redirect_stdout(io.StringIO()),
                        contextlib.suppress(NothingToShow),
                    ):
                        command()
                except Exception as problem:
                    yield f"`ladder {name}` fails: {problem}"


def _commands(actions: Actions, step: Step, is_right: bool) -> dict[str, Callable[[], object]]:
    def check() -> None:
        checked = actions.check(step)
        step_report(checked), what_next(actions.workspace, step, checked.result)
        if is_right and not checked.result.passed:
            raise BadInput(f"the solution fails “{checked.result.to_fix_first.name}”")

    def try_examples() -> None:
        for function, example in actions.examples(step).items():
            typed = [function, *shlex.split(example)]
            if not all(one.is_right for one in actions.try_input(step, typed)) and is_right:
                raise BadInput(f"it does not take {shlex.join(typed)} as the example that it is")
            as_table(actions.replay(step, typed))

    def show() -> None:
        replay = actions.replay(step)
        as_table(replay), as_picture(replay), page(replay)

    def quiz() -> None:
        for question in actions.quiz(step, "verify", size=4).questions:
            actions.judge(step, question, "")

    commands: dict[str, Callable[[], object]] = {"check": check, "try": try_examples, "show": show}
    commands["cost"] = lambda: [as_text(chart, 50) for chart in actions.cost(step)]
    commands["hint"] = lambda: actions.hint(step)
    if is_right:
        commands["solution"], commands["quiz"] = lambda: actions.solutions(step), quiz
        commands["lesson"] = lambda: read_lesson(actions.workspace, step, waits=False)
    return commands
