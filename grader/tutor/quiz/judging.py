"""Judges an answer to one question, and replays the run if the answer is wrong."""

from contextlib import closing
from typing import NamedTuple

from grader.calls.typed_input import case_of_a_line
from grader.calls.under_test import SubmissionUnderTest
from grader.course import Step
from grader.errors import BadInput
from grader.steps.cases import Args, Case
from grader.steps.spelling import spell
from grader.storage import decoded
from grader.submission.answers import Submission
from grader.tutor.quiz.question import Question
from grader.tutor.quiz.runs import Version, is_wrong
from grader.tutor.quiz.typed_answers import is_the_cost, is_the_value
from grader.tutor.replay.director import replay_case
from grader.tutor.replay.replay import Replay


class Judgement(NamedTuple):
    """What is made of an answer to one question."""

    is_right: bool
    text: str
    replay: Replay | None = None  # Of the run, after a wrong answer.


def judge(under_test: SubmissionUnderTest, step: Step, question: Question, typed: str) -> Judgement:
    """An input that cannot be read raises `BadInput`. An empty answer asks to see the key."""
    args, remark = question.args, ""
    if question.kind == "Cost":
        is_right = is_the_cost(typed, [place.line for place in question.places], question.value)
    elif question.kind != "Break it":
        is_right = is_the_value(typed, question.value)
    elif is_right := bool(typed.strip()):
        case = case_of_a_line(step, question.function, typed)
        args, (is_right, remark) = case.args, _breaks(under_test.submission, question, case)
    if is_right:
        return Judgement(True, f"✓ Right. {remark}".strip())
    key = question.key if question.kind == "Break it" else f"The answer is: {question.key}"
    told = " ".join(filter(None, ["✗" if typed.strip() else "", remark, key]))
    replay = None if question.kind == "Cost" else _replay(under_test, step, question, args)
    return Judgement(False, f"{told}\n{question.working}".rstrip(), replay)


def _breaks(submission: Submission, question: Question, case: Case) -> tuple[bool, str]:
    """Tell whether the changed code is wrong on this input, and what it does there."""
    assert question.change
    own = Version(submission, question.function)
    with closing(own), closing(own.changed(question.change)) as changed:
        if not (right := own.run(case.args)).returned:
            raise BadInput("Your own code gives no answer to that, as it is. Try another.")
        changed.keeps_state = own.keeps_state
        runs = changed.in_every_order(case.args)
        run = next((run for run in runs if is_wrong(run, case, right)), None)
    answer = spell(right.reply.value)
    if not run:
        return False, f"The changed code is still right on that: the answer is {answer}."
    did = f"returns {spell(run.reply.value)}" if run.returned else "gives no answer"
    return True, f"The changed code {did}, where yours gives {answer}."


def _replay(under_test: SubmissionUnderTest, step: Step, question: Question, args: Args) -> Replay:
    files, change = dict(under_test.submission.files), question.change
    if change and (name := change.place.label) in files:
        files[name] = change.made_in(name, decoded(name, files[name])).encode()
    changed = under_test.again(Submission(under_test.submission.course, files))
    case = changed.rules(question.function).case(*args)
    replay = replay_case(step, changed, question.function, case, explains=False)
    replay.whose += f", with line {change.place.line} changed" if change else ""
    return replay
