"""What a worker is asked for a quiz: to set it, and to judge an answer."""

from collections.abc import Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from grader.errors import BadInput
from grader.pictures.replay import Replay
from grader.quiz.question import Question, Quiz
from grader.quiz.typed_answers import is_the_cost, is_the_value

if TYPE_CHECKING:
    from grader.course import Step
    from grader.grading.session import Session
    from grader.quiz.subject import Subject


@dataclass(frozen=True)
class SetQuiz:
    """A request for questions on a step's passing code. The same seed gives the same ones."""

    files: Mapping[str, bytes]
    step: str
    seed: str
    size: int = 3

    def serve(self, session: "Session") -> Quiz:
        from grader.quiz.runs import Version
        from grader.quiz.setting import in_turn
        from grader.quiz.subject import Subject

        step, bench = session.plan.course.find(self.step), session.bench(self.files)
        rng = Random(f"{self.seed}/{step.id}")
        names = [f.name for f in reversed(step.functions) if f.name in bench.submission.answers]
        with ExitStack() as stack:
            versions = [stack.enter_context(closing(Version(bench.submission, n))) for n in names]
            subjects = [Subject(own, bench.rules(own.function), rng) for own in versions]
            questions = list(
                islice(stack.enter_context(closing(in_turn(subjects, rng))), self.size)
            )
            asked = {question.function for question in questions}
            return Quiz(_listing([one for one in subjects if one.function in asked]), questions)


def _listing(subjects: "list[Subject]") -> dict[str, list[tuple[int, str]]]:
    """The code without its prose, and without the functions that never ran."""
    from grader.engine.reading import read

    ran = {place for subject in subjects for place in subject.lines_run}
    listing = {}
    for label, code in {k: v for s in subjects for k, v in s.own.program.texts.items()}.items():
        spans = read("changes", label, code) or {"functions": [], "prose": []}
        used = {line for file, line in ran if file == label}
        idle = [(a, b) for a, b in spans["functions"] if used.isdisjoint(range(a, b + 1))]
        left_out = {n for a, b in [*idle, *spans["prose"]] for n in range(a, b + 1)} - used
        lines = [(n, line.rstrip()) for n, line in enumerate(code.split("\n"), start=1)]
        is_code = (line.strip()[:1] not in ("", "#") and n not in left_out for n, line in lines)
        if kept := [pair for pair, is_kept in zip(lines, is_code) if is_kept]:
            listing[label] = kept
    return listing


class Verdict(NamedTuple):
    """What is made of an answer to one question."""

    is_right: bool
    remark: str = ""
    replay: Replay | None = None  # Of the run, after a wrong answer.
    is_skipped: bool = False


@dataclass(frozen=True)
class Judge:
    """A request to judge an answer. An input that cannot be read raises `BadInput`."""

    files: Mapping[str, bytes]
    step: str
    question: Question
    typed: str

    def serve(self, session: "Session") -> Verdict:
        from grader.pictures.director import replay_case

        step, question = session.plan.course.find(self.step), self.question
        args, remark, is_skipped = question.args, "", not self.typed.strip()
        if question.kind == "Cost":
            lines = [place.line for place in question.places]
            return Verdict(is_the_cost(self.typed, lines, question.value), is_skipped=is_skipped)
        if question.kind == "Break it" and not is_skipped:
            args, is_right, remark = self._broken(session, step)
        else:
            is_right = question.kind != "Break it" and is_the_value(self.typed, question.value)
        if is_right:
            return Verdict(True, remark)
        bench = session.bench(self._changed_files())
        case = bench.rules(question.function).case(*args)
        replay = replay_case(step, bench, question.function, case, explains=False)
        replay.whose += (
            f", with line {question.change.place.line} changed" if question.change else ""
        )
        return Verdict(False, remark, replay, is_skipped)

    def _broken(self, session: "Session", step: "Step") -> tuple[tuple[object, ...], bool, str]:
        from grader.checks.spelling import spell
        from grader.checks.typed_input import case_of_a_line
        from grader.quiz.runs import Version, is_wrong

        bench, function = session.bench(self.files), self.question.function
        case = case_of_a_line(step, function, self.typed)
        own = Version(bench.submission, function)
        assert self.question.change
        with closing(own), closing(own.changed(self.question.change)) as changed:
            if not (right := own.run(case.args)).returned:
                raise BadInput("Your own code gives no answer to that, as it is. Try another.")
            changed.keeps_state = own.keeps_state
            runs = changed.in_every_order(case.args)
            run = next((run for run in runs if is_wrong(run, case, right)), None)
        answer = spell(right.reply.value)
        if not run:
            return (
                case.args,
                False,
                f"The changed code is still right on that: the answer is {answer}.",
            )
        did = f"returns {spell(run.reply.value)}" if run.returned else "gives no answer"
        return case.args, True, f"The changed code {did}, where yours gives {answer}."

    def _changed_files(self) -> dict[str, bytes]:
        from grader.storage import decoded

        files, change = dict(self.files), self.question.change
        if change and (name := change.place.label) in files:
            files[name] = change.made_in(name, decoded(name, files[name])).encode()
        return files
