"""A Cost question asks which line runs most, and how its count grows with the input."""

from collections.abc import Iterator

from grader.engine.call import Place
from grader.steps.cases import Case
from grader.tutor.quiz.question import GROWTHS, Question
from grader.tutor.quiz.runs import WatchedRun
from grader.tutor.quiz.subject import Subject

SIZES = 30, 60, 120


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
