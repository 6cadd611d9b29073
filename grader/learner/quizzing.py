"""`ladder quiz`: a few questions on the learner's own code, which never hold anything up."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from grader.course import Step
from grader.errors import BadInput
from grader.grading.worker import Worker
from grader.learner.checking import check_step
from grader.pictures.text import as_table
from grader.quiz.question import Question, Quiz
from grader.quiz.requests import Judge, SetQuiz, Verdict
from grader.reports.console import say, tell
from grader.text import one_line, printable
from grader.workspace import Workspace

HOW_TO_ANSWER = {
    "Break it": "Type it as for `ladder try`, or as a call in Python.",
    "Cost": "Give the line's number and a word, such as: 12 twice",
}
_TRIES = 3  # At typing an input that can be read.


def set_quiz(workspace: Workspace, step: Step, worker: Worker, seed: str | None = None) -> Quiz:
    """The questions on a step. It raises `NotPassing` unless the step passes."""
    if not check_step(workspace, step, worker).result.passed:
        raise NotPassing(f"The quiz is on code that passes, and step {step.number} does not yet.")
    return worker.ask(SetQuiz(workspace.code(), step.id, seed or secrets.token_hex(4)))


class NotPassing(BadInput):
    """The quiz was asked for too early."""


def run_quiz(
    workspace: Workspace,
    step: Step,
    worker: Worker,
    read_line: Callable[[], str | None],
    seed: str | None = None,
) -> None:
    """Asks a step's questions one by one. `read_line` gives None when there are no more answers."""
    files, quiz = workspace.code(), set_quiz(workspace, step, worker, seed)
    if not quiz.questions:
        return tell("No run of this code gives a question whose answer is certain.")
    tell(f"{step.heading} · Quiz\n\nIt has no marks. An empty line shows the answer, and q stops.")
    for label, lines in quiz.listing.items():
        say("\n".join(map(one_line, ["", label, *(f"{n:4}  {line}" for n, line in lines)])))
    right = asked = 0
    for number, question in enumerate(quiz.questions, start=1):
        tell(printable(f"\n{number} of {len(quiz.questions)} · {question.kind}\n{question.asks}"))
        if how := HOW_TO_ANSWER.get(question.kind):
            tell(how)
        if not (verdict := _verdict(read_line, worker, Judge(files, step.id, question, ""))):
            break
        asked, right = asked + 1, right + verdict.is_right
        tell(printable(told(question, verdict)))
        if verdict.replay:
            say(f"\n{as_table(verdict.replay)}")
    return tell(f"\n{right} of {asked} right. Another quiz has other questions." if asked else "")


def told(question: Question, verdict: Verdict) -> str:
    if verdict.is_right:
        return f"✓ Right. {verdict.remark}".strip()
    key = question.key if question.kind == "Break it" else f"The answer is: {question.key}"
    parts = ["" if verdict.is_skipped else "✗", verdict.remark, key]
    return f"{' '.join(filter(None, parts))}\n{question.working}".rstrip()


def _verdict(read_line: Callable[[], str | None], worker: Worker, blank: Judge) -> Verdict | None:
    for _ in range(_TRIES):
        if (typed := read_line()) is None or typed.strip().lower() == "q":
            return None
        try:
            return worker.ask(replace(blank, typed=typed))
        except BadInput as problem:
            tell(printable(str(problem)))
    return worker.ask(blank)
