"""Chooses the order in which a quiz asks its kinds of question."""

from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from itertools import chain
from random import Random

from grader.quiz.changes import Changes
from grader.quiz.costs import costs
from grader.quiz.question import Kind, Question
from grader.quiz.subject import Subject
from grader.quiz.traces import traces

Source = tuple[Kind, Iterator[Question]]


def in_turn(subjects: list[Subject], rng: Random) -> Generator[Question, None, None]:
    """The kinds take turns, as far as the code's style allows. Easy questions are a last resort."""
    with ExitStack() as stack:
        changed = [stack.enter_context(closing(Changes(subject))) for subject in subjects]
        joined = chain.from_iterable
        traced: Source = "Trace", joined(map(traces, subjects))
        what_ifs: Source = "What if", joined(one.what_ifs() for one in changed)
        rest: list[Source] = [
            traced,
            ("Break it", joined(one.break_its() for one in changed)),
            ("Cost", joined(map(costs, subjects))),
        ]
        easy: list[Source] = [
            ("Break it", joined(one.break_its(may_be_easy=True) for one in changed)),
            ("What if", joined(one.what_ifs(may_be_easy=True) for one in changed)),
        ]
        yield from _taking_turns([traced, what_ifs, *rng.sample(rest, 3)], easy)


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
