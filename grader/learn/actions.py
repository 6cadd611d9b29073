"""All that a learner can do with a step. Each action returns a value, for a front end to show.

An action imports what it needs late, so that the quick commands start quickly.
"""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Concatenate, NamedTuple

from grader.checking.plan import Plan
from grader.checking.worker import Answer, Arguments, Worker
from grader.course import Step
from grader.course.workspace import Workspace
from grader.errors import BadInput
from grader.learn.own_tests import own_results, stray_tests
from grader.learn.progress import Hint, Progress
from grader.results import StepResult
from grader.text import one_line

if TYPE_CHECKING:
    from grader.checking.session import Session
    from grader.learn.cost import Chart, Entrant
    from grader.learn.trying import Tried
    from grader.tutor.quiz.judging import Judgement
    from grader.tutor.quiz.question import Question, Quiz
    from grader.tutor.replay.replay import Replay

Files = Mapping[str, bytes]
WITHHELD = "The solutions are withheld in this pack. Your instructor may share them later."


class NotPassing(BadInput):
    """The action is for code that passes, and the step's does not yet."""


class Checked(NamedTuple):
    """How a step did in its public checks."""

    step: Step
    result: StepResult
    notes: tuple[str, ...]
    printed: str = ""  # By its files' top-level code.


class Actions:
    """The actions in one workspace. They share a worker, which starts when the first needs it."""

    def __init__(self, workspace: Workspace, *steps: Step) -> None:
        """Naming the only steps that will be used lets the worker start sooner."""
        self.workspace, self.progress = workspace, Progress(workspace)
        self._steps = steps or workspace.course.steps
        self._quizzed: dict[str, Files] = {}  # By step, the code that its last quiz was on.
        self._workers = ExitStack()

    def __enter__(self) -> "Actions":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """End whatever is running, even from another thread. A later action starts afresh."""
        vars(self).pop("_worker", None)
        self._workers.close()

    def check(self, step: Step, files: Files | None = None) -> Checked:
        return list(self.checking(step, files))[-1]

    def checking(self, step: Step, files: Files | None = None) -> Iterator[Checked]:
        """Run the public checks and the learner's own tests, and remember how they went.

        If the answers are right, that is given at once, and the whole result follows. If they
        are wrong, their speed is not checked.
        """
        files = files or self.workspace.code()
        first, used = self._call(checked, step, files, "correctness")
        result, notes = first.result, first.notes
        if result.awaits_speed:
            yield first
            speed, _ = self._call(checked, step, files, "speed")
            result = StepResult(step.id, (*result.checks, *speed.result.checks))
            notes = tuple(dict.fromkeys((*notes, *speed.notes)))
        if result.attempted:
            own = own_results(self.workspace, step, files, self._start)
            result = replace(result, checks=(*result.checks, *own))
        self.progress.record(step, {name: files[name] for name in used & files.keys()}, result)
        strays = (
            f"{name} was not run: it names none of the course's functions."
            for name in stray_tests(self.workspace)
        )
        yield first._replace(result=result, notes=(*notes, *strays))

    def hint(self, step: Step) -> Hint:
        """Give the next hint, on the code as it is now."""
        path = self.workspace.file(step)
        is_begun = path.exists() and not step.is_stub(path.read_bytes())
        if is_begun and not self.progress.is_checked(step):
            self.check(step)
        return self.progress.next_hint(step)

    def try_input(self, step: Step, typed: Sequence[str]) -> list["Tried"]:
        from grader.learn.trying import try_input

        return self._call(try_input, step, self.workspace.code(), typed)

    def examples(self, step: Step) -> dict[str, str]:
        """Give an input for each function, as it is typed."""
        from grader.learn.trying import typed_examples

        return self._call(typed_examples, step)

    def replay(self, step: Step, typed: Sequence[str] = ()) -> "Replay":
        """Replay the typed input, or else the case that fails, or else the step's example."""
        return self._call(replay_of, step, self.workspace.code(), typed)

    def cost(self, step: Step) -> list["Chart"]:
        from grader.learn.cost import charts

        return self._call(charts, step, self.workspace.code())

    def solutions(self, step: Step, give_up: bool = False) -> list["Entrant"]:
        """Measure the reference solutions beside the learner's. A pack has none to give."""
        from grader.learn.cost import compare

        if not step.solutions():
            return []
        if not ((yours := self.check(step).result).passed or give_up):
            raise NotPassing(f"Step {step.number} does not pass yet.")
        return self._call(compare, step, yours)

    def quiz(self, step: Step, seed: str | None = None, size: int = 3) -> "Quiz":
        if not self.check(step).result.passed:
            raise NotPassing(
                f"The quiz is on code that passes, and step {step.number} does not yet."
            )
        self._quizzed[step.id] = files = self.workspace.code()
        return self._call(quiz_on, step, files, seed or os.urandom(4).hex(), size)

    def judge(self, step: Step, question: "Question", typed: str) -> "Judgement":
        """Judge an answer to a question of the step's last quiz."""
        return self._call(judgement_of, step, self._quizzed[step.id], question, typed)

    @cached_property
    def _worker(self) -> Worker:
        return self._start(Plan(self.workspace.course, tuple(step.id for step in self._steps)))

    def _start(self, plan: Plan) -> Worker:
        return self._workers.enter_context(Worker(plan))

    def _call(
        self,
        function: Callable[Concatenate["Session", Step, Arguments], Answer],
        step: Step,
        *args: Arguments.args,
        **named: Arguments.kwargs,
    ) -> Answer:
        return self._worker.call(function, step, *args, **named)


# The rest runs in the worker.


def checked(session: "Session", step: Step, files: Files, kind: str) -> tuple[Checked, set[str]]:
    """Give the result of one kind of check, and the names of the files that it depends on."""
    from grader.submission.imports import sources_used

    under_test = session.under_test(files)
    result = session.check(under_test, step.id, kind)
    submission, own = under_test.submission, f"exercises/{step.file}"
    elsewhere = [
        one_line(f"{name} was taken from {answer.source.name}, since {own} has none.")
        for name in (function.name for function in step.functions)
        if (answer := submission.answers.get(name)) and answer.source.name != own
    ]
    told = [check.feedback.message for check in result.failures]
    notes = (note for note in under_test.notes() if not any(note in text for text in told))
    used = {own, *(source.name for source in sources_used(submission, [step]))}
    return Checked(step, result, (*elsewhere, *notes), under_test.printed), used


def replay_of(session: "Session", step: Step, files: Files, typed: Sequence[str]) -> "Replay":
    from grader.calls.typed_input import typed_cases
    from grader.tutor.replay.director import replay_case, replay_step

    if typed:
        return replay_case(step, session.under_test(files), *typed_cases(step, typed)[-1])
    return replay_step(step, session.under_test(files), session.first_failure(files, step.id))


def quiz_on(session: "Session", step: Step, files: Files, seed: str, size: int) -> "Quiz":
    from grader.tutor.quiz.setting import set_quiz

    return set_quiz(session.under_test(files), step, seed, size)


def judgement_of(
    session: "Session", step: Step, files: Files, question: "Question", typed: str
) -> "Judgement":
    from grader.tutor.quiz.judging import judge

    return judge(session.under_test(files), step, question, typed)
