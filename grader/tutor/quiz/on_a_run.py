"""Trace questions ask what a variable holds, in a run of the unchanged code."""

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from grader.engine.call import Place
from grader.steps import Case, spell
from grader.tutor.quiz.question import Question
from grader.tutor.quiz.runs import MAX_ANSWER, MAX_TURNS, MAX_WORK, Subject, WatchedRun, is_whole

_ORDINALS = {1: "first", 2: "second", 3: "third", 4: "fourth", 5: "fifth"}


def traces(subject: Subject) -> Iterator[Question]:
    """The hardest to guess come first."""

    @cache
    def lines_that_mention(name: str) -> list[Place]:
        mentions = re.compile(rf"(?<![\w.]){re.escape(name)}\b").search
        return [place for place in subject.lines_run if mentions(subject.text(place))]

    def rank(case: Case, place: Place, turn: int, name: str) -> int:
        run = subject.own.run(case.args)
        # Without the code, one would guess at a line that mentions the variable.
        usual = [
            _held(run, at, n, name) for at in lines_that_mention(name) for n in (turn, turn - 1)
        ]
        [value] = _held(run, place, turn, name)
        is_usual = [value] in usual
        is_left_over = not _held(run, place, 1, name)  # From an earlier turn of the loop.
        is_in_the_call = value in case.args
        ease = 3 * is_usual + 4 * is_left_over + 20 * is_in_the_call
        return _dullness(run, place, turn, name) + ease

    own = subject.own
    found = [(case, *one) for case in subject.cases for one in _moments(own.run(case.args))]
    subject.rng.shuffle(found)
    # Nobody can tell by hand how a heap is laid out.
    heaps = re.findall(r"heap\w+\(\s*([\w.]+)", "".join(own.program.texts.values()))
    found = [one for one in found if one[3] not in heaps]
    for case, place, turn, name in sorted(found, key=lambda one: rank(*one)):
        held = partial(_held, place=place, turn=turn, name=name)
        if not {case, (place, name)} & subject.used and own.is_certain(case.args, held):
            subject.used |= {case, (place, name)}
            yield _trace(subject, case, place, turn, name)


def _trace(subject: Subject, case: Case, place: Place, turn: int, name: str) -> Question:
    run = subject.own.run(case.args)
    [value] = _held(run, place, turn, name)
    order = ", from first to last" if isinstance(value, list) and value[1:] else ""
    when = f"{subject.line(place)} has just finished for the {_ORDINALS[turn]} time"
    asks = f"In this call, {when}. What does `{name}` hold{order}?\n{subject.quoted(case)}"
    so_far = ((n, _held(run, place, n, name)) for n in range(1, turn + 1))
    rows = [f"  after the {_ORDINALS[n]} time: {spell(held[0])}" for n, held in so_far if held]
    working = "\n".join([f"`{name}` at {subject.line(place)}:", *rows])
    details: Any = {"places": [place], "variable": name, "turn": turn, "working": working}
    return Question("Trace", subject.function, asks, spell(value), case.args, value, **details)


def _moments(run: WatchedRun) -> Iterator[tuple[Place, int, str]]:
    for place, moments in run.moments.items():
        for turn, (work, values) in enumerate(moments, start=1):
            for name, value in values.items() if work <= MAX_WORK // 2 else ():
                if is_whole(text := spell(value), MAX_ANSWER) and text.isprintable():
                    yield place, turn, name


def _dullness(run: WatchedRun, place: Place, turn: int, name: str) -> int:
    """Least for a collection of a few items, which the line has been changing for some turns."""
    [value] = _held(run, place, turn, name)
    is_changing = turn > 1 and _held(run, place, turn - 1, name) != [value]
    size = len(value) if isinstance(value, list | set | dict) else 0
    is_a_detail = run.counts[place] > 2 * MAX_TURNS
    return 4 * (not is_changing) + 2 * (size < 2) + is_a_detail + (turn < 3) + 4 * (not value)


def _held(run: WatchedRun, place: Place, turn: int, name: str) -> list[Any]:
    """The value, in a list that is empty if there is none."""
    moments = run.moments.get(place, [])[turn - 1 : turn]
    return [moment.values[name] for moment in moments if name in moment.values]
