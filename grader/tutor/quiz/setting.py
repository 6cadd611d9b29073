"""Sets a quiz: it chooses the questions, and lists the code that they are about."""

from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from itertools import chain, islice
from random import Random

from grader.calls.under_test import SubmissionUnderTest
from grader.course import Step
from grader.tutor.quiz.on_a_change import Changes
from grader.tutor.quiz.on_a_run import traces
from grader.tutor.quiz.question import Kind, Question, Quiz
from grader.tutor.quiz.runs import Subject, Version, studied

Source = tuple[Kind, Iterator[Question]]


def set_quiz(under_test: SubmissionUnderTest, step: Step, seed: str, size: int = 3) -> Quiz:
    """Ask about a step's passing code. The same seed gives the same questions."""
    submission, rng = under_test.submission, Random(f"{seed}/{step.id}")
    names = [f.name for f in reversed(step.functions) if f.name in submission.answers]
    names = [name for name in names if under_test.rules(name).examples]
    with ExitStack() as stack:
        versions = [stack.enter_context(closing(Version(submission, name))) for name in names]
        subjects = [Subject(own, under_test.rules(own.function), rng) for own in versions]
        questions = list(islice(stack.enter_context(closing(_in_turn(subjects, rng))), size))
        asked = {question.function for question in questions}
        return Quiz(_listing([one for one in subjects if one.function in asked]), questions)


def _listing(subjects: list[Subject]) -> dict[str, list[tuple[int, str]]]:
    """List the code without its prose, its own trial runs, and the functions that never ran."""
    ran = {place for subject in subjects for place in subject.lines_run}
    listing = {}
    for label, code in {k: v for s in subjects for k, v in s.own.program.texts.items()}.items():
        study = studied(label, code)
        used = {line for file, line in ran if file == label}
        idle = [(a, b) for a, b in study["functions"] if used.isdisjoint(range(a, b + 1))]
        left_out = {n for a, b in [*idle, *study["asides"]] for n in range(a, b + 1)} - used
        lines = enumerate(study["lines"], start=1)
        if kept := [(n, line) for n, line in lines if line and n not in left_out]:
            listing[label] = kept
    return listing


def _in_turn(subjects: list[Subject], rng: Random) -> Generator[Question, None, None]:
    """The kinds take turns, as far as the code's style allows. Easy questions are a last resort."""
    with ExitStack() as stack:
        changed = [stack.enter_context(closing(Changes(subject))) for subject in subjects]
        joined = chain.from_iterable
        traced: Source = "Trace", joined(map(traces, subjects))
        what_ifs: Source = "What if", joined(one.what_ifs() for one in changed)
        rest: list[Source] = [
            traced,
            ("Break it", joined(one.break_its() for one in changed)),
        ]
        easy: list[Source] = [
            ("Break it", joined(one.break_its(may_be_easy=True) for one in changed)),
            ("What if", joined(one.what_ifs(may_be_easy=True) for one in changed)),
        ]
        yield from _taking_turns([traced, what_ifs, *rng.sample(rest, 2)], easy)


def _taking_turns(hard: list[Source], easy: list[Source]) -> Iterator[Question]:
    asked: list[Kind] = []
    while sources := [*hard, *easy]:
        # A quiz should not be all of one kind.
        source = next((one for one in sources if asked != [one[0]] * 2), sources[0])
        (tier := hard if source in hard else easy).remove(source)
        if question := next(source[1], None):
            tier.append(source)
            asked.append(question.kind)
            yield question
