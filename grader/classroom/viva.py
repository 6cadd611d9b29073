"""`ladder viva`: a printed page of questions for each student, on the code that was graded."""

import queue
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, NamedTuple

from grader.checking.plan import Plan
from grader.checking.worker import Worker, usable_cores
from grader.classroom.folder import Folder
from grader.classroom.journal import change_together
from grader.classroom.mends import files_graded
from grader.classroom.publishing import PAGES, stored_sections, viva_files
from grader.course import Step
from grader.display.html import render
from grader.errors import BadInput
from grader.results import SubmissionResult
from grader.tutor.quiz.question import Quiz
from grader.tutor.quiz.setting import set_quiz

if TYPE_CHECKING:
    from grader.checking.session import Session

QUESTIONS = 3  # For five minutes.


class Sheet(NamedTuple):
    result: SubmissionResult
    step: Step
    quiz: Quiz
    is_own: bool  # If not, the code is the reference solution.


def sheets_for(
    folder: Folder, plan: Plan, results: Sequence[SubmissionResult], steps: Sequence[Step]
) -> list[Sheet]:
    """Each is on the last of the steps that the student has right, however slowly."""
    idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()

    def sheet(result: SubmissionResult) -> Sheet:
        worker = idle.get()
        try:
            return _sheet(worker, result, steps, _files(folder, plan, result), f"{plan.seed}")
        finally:
            idle.put(worker)

    size = max(1, min(usable_cores(), len(results)))
    with ExitStack() as stack, ThreadPoolExecutor(size) as threads:
        for _ in range(size):
            idle.put(stack.enter_context(Worker(Plan(plan.course, tuple(s.id for s in steps)))))
        return list(threads.map(sheet, results))


def write_pages(folder: Folder, sheets: Sequence[Sheet]) -> int:
    """Those of other students stay. Returns how many pages there are."""
    asked = {sheet.result.id for sheet in sheets}
    sections = {id: own for id, own in stored_sections(folder).items() if id not in asked}
    for sheet in (sheet for sheet in sheets if sheet.quiz.questions):
        parts = {page: render("viva_section.html", page=page, sheet=sheet) for page in PAGES}
        sections[sheet.result.id] = parts
    change_together(folder.root, viva_files(folder, sections))
    return len(sections)


def _files(folder: Folder, plan: Plan, result: SubmissionResult) -> Mapping[str, bytes]:
    with suppress(BadInput, OSError):
        return files_graded(folder, plan, result)
    return {}


def _sheet(
    worker: Worker,
    result: SubmissionResult,
    steps: Sequence[Step],
    files: Mapping[str, bytes],
    seed: str,
) -> Sheet:
    wrong = {s.step for s in result.steps if any(c.kind != "speed" for c in s.failures)}
    right = {step.step for step in result.steps} - wrong if files else set()
    seed = f"{seed}/{result.id}"
    for step in (step for step in reversed(steps) if step.id in right):
        if len((quiz := worker.call(_quiz, step, files, seed)).questions) > 1:
            return Sheet(result, step, quiz, True)
    step = steps[-1]
    reference = {step.file: step.solutions()[0].read_bytes()}
    return Sheet(result, step, worker.call(_quiz, step, reference, seed), False)


def _quiz(session: "Session", step: Step, files: Mapping[str, bytes], seed: str) -> Quiz:
    return set_quiz(session.under_test(files), step, seed, QUESTIONS)
