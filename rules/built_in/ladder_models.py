"""Models of the slips that are particular to a ladder through a list of words."""

from collections.abc import Callable
from dataclasses import replace

from grader.steps import Case, Model, WordGraph, changed, raising, with_problem

from .wrong_joins import WRONG_CANDIDATES, WRONG_COMPARISONS, Joins


def _with_end_listed(case: Case) -> list[Case]:
    begin, end, words = case.args
    return [case if end in words else replace(case, args=(begin, end, [*words, end]))]


def _lacks_begin(case: Case) -> bool:
    return case.args[0] not in case.args[2]


UNLISTED_END = Model(
    "unlisted-end",
    "steps on the end although it is not listed",
    "Every stop after the first must be listed, and that includes the last one.",
    _with_end_listed,
)
NEEDS_BEGIN_LISTED = Model(
    "needs-begin-listed",
    "works only when the start is listed too",
    "It need not be: a ladder may start from a word that is not in the list.",
    lambda case: [replace(case, args=(*case.args[:2], [])) if _lacks_begin(case) else case],
    raising(_lacks_begin, "KeyError", "ValueError"),
)


def wrong_ideas() -> list[Model]:
    """Models that explain an answer, and leave too little of the task to earn points."""

    def joined_by(joins: Joins) -> Callable[[Case], list[Case]]:
        def misread(case: Case) -> list[Case]:
            words = sorted(set(case.args[2]))
            return _with_moves(case, lambda a: [b for b in words if a != b and joins(a, b)])

        return misread

    def only_nearer(case: Case) -> list[Case]:
        graph, end = WordGraph(case.args[2]), case.args[1]

        def is_nearer(a: str, b: str) -> bool:
            return len(_differing(b, end)) < len(_differing(a, end))

        return _with_moves(case, lambda a: [b for b in graph(a) if is_nearer(a, b)])

    def unlisted_too(case: Case) -> list[Case]:
        end = case.args[1]
        free = _with_moves(case, lambda a: [changed(a, i, end[i]) for i in _differing(a, end)][:1])
        return free if end in case.args[2] else [*free, case]

    return [
        *(one.model(joined_by) for one in [*WRONG_CANDIDATES, *WRONG_COMPARISONS]),
        Model(
            "greedy",
            "makes only the moves that bring it nearer to the end",
            "A route may first have to lead away from it. Follow every move.",
            only_nearer,
            is_slip=False,
        ),
        Model(
            None,
            "counts how many letters differ, whatever is listed",
            "Every stop on the way must be listed, so there may be a longer way, or none.",
            unlisted_too,
            is_slip=False,
        ),
    ]


def _with_moves(case: Case, moves: Callable[[str], list[str]]) -> list[Case]:
    return with_problem(lambda problem: replace(problem, moves=moves))(case)


def _differing(a: str, b: str) -> list[int]:
    return [i for i, letter in enumerate(a) if letter != b[i]]
