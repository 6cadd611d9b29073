"""Asks a quiz a line at a time, in a terminal or under a notebook's cell."""

from collections.abc import Callable

from grader.course import Step
from grader.display.console import say, tell
from grader.errors import BadInput
from grader.learn.actions import Actions
from grader.text import one_line, printable
from grader.tutor.quiz.judging import Judgement
from grader.tutor.quiz.question import Question
from grader.tutor.replay.views import as_table

ReadLine = Callable[[], str | None]  # It gives None when there are no more answers.


def run_quiz(actions: Actions, step: Step, read_line: ReadLine, seed: str | None = None) -> None:
    quiz = actions.quiz(step, seed)
    if not quiz.questions:
        return tell("No run of this code gives a question whose answer is certain.")
    tell(f"{step.heading} · Quiz\n\nIt has no marks. An empty line shows the answer, and q stops.")
    for label, lines in quiz.listing.items():
        say("\n".join(map(one_line, ["", label, *(f"{n:4}  {line}" for n, line in lines)])))
    right = asked = 0
    for number, question in enumerate(quiz.questions, start=1):
        tell(printable(f"\n{number} of {len(quiz.questions)} · {question.kind}\n{question.asks}"))
        if question.how_to_answer:
            tell(question.how_to_answer)
        if not (judgement := _answered(actions, step, question, read_line)):
            break
        asked, right = asked + 1, right + judgement.is_right
        tell(printable(judgement.text))
        if judgement.replay:
            say(f"\n{as_table(judgement.replay)}")
    return tell(f"\n{right} of {asked} right. Another quiz has other questions." if asked else "")


def _answered(
    actions: Actions, step: Step, question: Question, read_line: ReadLine
) -> Judgement | None:
    """Ask until an answer can be read. One that cannot does not use the question up."""
    while (typed := read_line()) is not None and typed.strip().lower() != "q":
        try:
            return actions.judge(step, question, typed)
        except BadInput as problem:
            tell(printable(str(problem)))
    return None
