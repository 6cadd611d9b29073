"""Runs what each learner's command does on a step, so that none of them first breaks in class."""

import contextlib
import io
import shlex
import tempfile
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from grader import storage
from grader.authoring.mutants import mutants
from grader.course import BUILT_IN, Course, Step
from grader.course_file import load_course
from grader.errors import BadInput
from grader.grading.settings import Settings
from grader.grading.worker import Worker
from grader.learner import growth
from grader.learner.checking import check_step, public_worker, what_next
from grader.learner.comparison import compare
from grader.learner.progress import Progress
from grader.learner.text_lesson import read_lesson
from grader.learner.trying import Examples, Try
from grader.packs.kit import course_for_learners
from grader.pictures.page import page
from grader.pictures.request import Draw
from grader.pictures.text import as_picture, as_table
from grader.quiz.requests import Judge, SetQuiz
from grader.reports.terminal import step_report
from grader.workspace import Workspace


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
                f"in a pack, {one}" for one in _in(workspace, workspace.course.steps[0], right)
            ]
    yield from dict.fromkeys(found)


def _in(workspace: Workspace, step: Step, right: str) -> Iterator[str]:
    workspace.fill()
    with public_worker(workspace, step) as worker:
        tried = (one.code for one in islice(mutants(right), 12))
        wrong = (c for c in tried if not worker.grade("", {step.file: c.encode()}).steps[0].passed)
        for code in filter(None, [next(wrong, ""), right]):
            storage.write(workspace.file(step), code)
            for name, command in _commands(workspace, step, worker, code is right).items():
                try:
                    with contextlib.redirect_stdout(io.StringIO()):
                        command()
                except Exception as problem:
                    yield f"`ladder {name}` fails: {problem}"


def _commands(
    workspace: Workspace, step: Step, worker: Worker, is_right: bool
) -> dict[str, Callable[[], object]]:
    files = workspace.code()

    def check() -> None:
        checked = check_step(workspace, step, worker)
        step_report(*checked), what_next(workspace, checked)
        if is_right and not checked.result.passed:
            raise BadInput(f"the solution fails “{checked.result.to_fix_first.name}”")
        if step.solutions():
            compare(step, checked.result, worker)

    def try_examples() -> None:
        for function, example in worker.ask(Examples(step.id)).items():
            typed = [function, *shlex.split(example)]
            tried = worker.ask(Try(files, step.id, typed))
            if is_right and not all(one.is_right for one in tried):
                raise BadInput(f"it does not take {shlex.join(typed)} as the example that it is")
            as_table(worker.ask(Draw(files, step.id, typed)))

    def show() -> None:
        replay = worker.ask(Draw(files, step.id))
        as_table(replay), as_picture(replay), page(replay)

    def cost() -> None:
        for chart in worker.ask(growth.Measure(files, step.id)):
            growth.as_text(chart, 50)

    def quiz() -> None:
        for question in worker.ask(SetQuiz(files, step.id, "verify", 4)).questions:
            worker.ask(Judge(files, step.id, question, ""))

    commands: dict[str, Callable[[], object]] = {"check": check, "try": try_examples, "show": show}
    commands |= {"cost": cost, "hint": lambda: Progress(workspace).next_hint(step)}
    if is_right:
        commands |= {"quiz": quiz, "lesson": lambda: read_lesson(workspace, step, waits=False)}
    return commands
