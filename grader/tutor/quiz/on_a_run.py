"""Questions on a run of the unchanged code: what a variable holds, and which line runs most."""

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from grader.engine.call import Place
from grader.steps import Case, spell
from grader.tutor.quiz.question import GROWTHS, Question
from grader.tutor.quiz.runs import MAX_ANSWER, MAX_TURNS, MAX_WORK, Subject, WatchedRun, is_whole

_ORDINALS = {1: "first", 2: "second", 3: "third", 4: "fourth", 5: "fifth"}
SIZES = 30, 60, 120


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


def costs(subject: Subject) -> Iterator[Question]:
    """There is one only if the busiest line stands well clear of the others."""
    cases = list(filter(None, map(subject.rules.sized, SIZES)))
    runs = [subject.own.run(case.args) for case in cases]
    if len(runs) < len(SIZES) or not all(run.returned and run.counts for run in runs):
        return
    last = [runs[-1], subject.own.run(cases[-1].args, order=1)]
    busiest = _busiest(last[0], 0.8)
    is_clear = all(_busiest(run, share) == busiest for run in last for share in (0.8, 0.55))
    is_split = not all(_stands_alone(subject.text(place)) for place in busiest)
    if not is_clear or is_split or 3 * len(busiest) > len(last[0].counts):
        return
    counts = [max(run.counts.values()) for run in runs]
    ratios = [more / less for less, more in zip(counts, counts[1:])]
    for growth in (n for n in GROWTHS if all(0.75 < ratio / n < 1.3 for ratio in ratios)):
        yield _cost(subject, cases[-1], busiest, growth, counts)


def _cost(
    subject: Subject, case: Case, busiest: list[Place], growth: int, counts: list[int]
) -> Question:
    problem, more = case.problem(), "the input has twice as many items, and all else is the same"
    if problem.is_search and subject.rules.growth:
        more = "the input and the places in reach double, but no place gains neighbours"
    large = "On a large input" + " with few shortest routes" * problem.every_route
    asks = (
        f"{large}, which line runs most often in a call of `{subject.name}`? Each turn "
        "of a loop or a comprehension counts as a run of its line. If several tie, name one. "
        f"When {more}, does that line run {GROWTHS[1]}, {GROWTHS[2]}, or {GROWTHS[4]}?"
    )
    lines = " or ".join(map(subject.line, busiest))
    key = f"{lines[0].upper()}{lines[1:]}; {GROWTHS[growth]}."
    figures = ", ".join(f"{count:,}" for count in counts)
    working = f"On three inputs, each twice the last, the busiest line ran {figures} times."
    return Question(
        "Cost", subject.function, asks, key, case.args, growth, None, busiest, working=working
    )


def _busiest(run: WatchedRun, share: float) -> list[Place]:
    most = max(run.counts.values(), default=0)
    return sorted(place for place, count in run.counts.items() if count > share * most)


def _stands_alone(line: str) -> bool:
    """If a comprehension has several lines, it is not plain which of them a turn belongs to."""
    is_closed = sum(map(line.count, "([{")) == sum(map(line.count, ")]}"))
    return is_closed and (not line.lstrip().startswith("for ") or ":" in line.rpartition("]")[2])
