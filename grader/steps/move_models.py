"""Models of a search that lacks some of its moves: a letter, a position or a direction."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import cache
from itertools import islice
from operator import sub
from string import ascii_lowercase
from typing import Any

from grader.steps.cases import Case
from grader.steps.models import Model
from grader.steps.problem import Problem

ProblemChange = Callable[[Problem[Any]], Problem[Any]]
Move = tuple[Any, Any]  # From one node, to another.

ENDS = {"first": 0, "last": -1}
POSITION_ADVICE = "Check where your loop over the positions starts and stops."
LETTER_ADVICE = "Check your alphabet. If it comes from `range`, that stops before its end."
_FEW_LETTERS = 10
_MAX_DIRECTIONS = 16  # With more, the moves are not a short list that one could be left out of.


def with_problem(change: ProblemChange) -> Callable[[Case], list[Case]]:
    """A misreading in which the search has another problem to solve."""

    @cache
    def altered(rules: Any) -> Any:
        misled = copy(rules)
        misled.problem = lambda *args: change(rules.problem(*args))
        return misled

    def misread(case: Case) -> list[Case]:
        rules: Any = case.rules
        return [replace(case, rules=altered(rules))]

    return misread


def without(is_missing: Callable[[Any, Any], object]) -> ProblemChange:
    """Takes the moves that this is true of out of a problem."""
    return lambda problem: replace(
        problem, moves=lambda node: [n for n in problem.moves(node) if not is_missing(node, n)]
    )


def missing_move(does: str, advice: str, is_missing: Callable[[Any, Any], object]) -> Model:
    return Model("missing-move", does, advice, with_problem(without(is_missing)))


def move_models(problems: Iterable[Problem[Any]]) -> list[Model]:
    """The models that suit the moves of these examples: between words, or between points."""
    moves = [move for problem in problems for move in islice(_moves(problem), 200)]
    words = [(_word(a), _word(b)) for a, b in moves]
    if moves and all(a.isalpha() and sum(map(str.__ne__, a, b)) == 1 for a, b in words):
        letters = {letter for word, _ in words for letter in word}
        alphabet = ascii_lowercase if letters <= set(ascii_lowercase) else sorted(letters)
        is_rare = len(letters) > _FEW_LETTERS
        return [*map(_missing_position, ENDS), *(_missing_letter(x, is_rare) for x in alphabet)]
    if all(type(node) is tuple and {*map(type, node)} == {int} for move in moves for node in move):
        directions = {direction(a, b) for move in moves for a, b in (move, move[::-1])}
        if len(directions) <= _MAX_DIRECTIONS:
            return list(map(_missing_direction, sorted(directions)))
    return []


def direction(a: Sequence[int], b: Sequence[int]) -> tuple[int, ...]:
    return tuple(map(sub, b, a))


def _moves(problem: Problem[Any]) -> Iterator[Move]:
    nodes = list(problem.starts)
    for node in nodes:  # It grows as more are met.
        for other in problem.moves(node):
            yield node, other
            if other not in nodes:
                nodes.append(other)


def _word(node: Any) -> str:
    """A node may be a word together with some state, as ("cat", False) is."""
    parts = node if isinstance(node, tuple) else [node]
    return next((part for part in parts if isinstance(part, str)), "")


def _reworded(case: Case, change: Callable[[str], str]) -> Case:
    """The case with each string in its arguments changed, those in lists too."""

    def changed(value: Any) -> Any:
        if type(value) is str:
            return change(value)
        return list(map(changed, value)) if type(value) is list else value

    return replace(case, args=tuple(map(changed, case.args)))


def _missing_direction(way: tuple[int, ...]) -> Model:
    advice = "Write out the moves that you try, and count them against the task's."
    return missing_move(f"never moves by {way}", advice, lambda a, b: direction(a, b) == way)


def _missing_position(which: str) -> Model:
    change = without(lambda a, b: _word(a)[ENDS[which]] != _word(b)[ENDS[which]])
    does = f"never changes the {which} letter"

    def sharpen(case: Case) -> Case | None:
        """Every word gets one more letter at that end, so that the mistake hides no other."""
        rules: Any = case.rules
        start = next(map(_word, rules.problem(*case.args).starts), "")

        def longer(word: str) -> str:
            if len(word) != len(start):
                return word
            return start[0] + word if which == "first" else word + start[0]

        is_allowed = start and re.fullmatch(rules.spelling[0], longer(start))
        return _reworded(case, longer) if is_allowed else None

    return Model("missing-position", does, POSITION_ADVICE, with_problem(change), sharpen=sharpen)


def _missing_letter(letter: str, is_rare: bool) -> Model:
    """A search can still get rid of the letter, so what it loses depends on where it starts.

    From both ends, it depends on the order of their turns too. Any length that is not too short
    is then allowed, but only if the letter is so rare that most cases still test the search.
    """

    def brings_it(a: Any, b: Any) -> bool:
        return _word(b).count(letter) > _word(a).count(letter)

    forwards, backwards = without(brings_it), without(lambda a, b: brings_it(b, a))
    from_either_end = [with_problem(forwards), with_problem(backwards)]
    without_it = with_problem(lambda problem: forwards(backwards(problem)))

    def misread(case: Case) -> list[Case]:
        if letter not in repr(case.args):
            return [case]
        rules: Any = case.rules
        [narrowed], problem = without_it(case), rules.problem(*case.args)
        is_at_an_end = any(
            letter in _word(end) for end in [*problem.starts, *problem.known_goals()]
        )
        if not is_at_an_end or narrowed.expected == case.expected:
            return [narrowed]
        if is_rare and type(rules.nothing) is int:
            return [replace(case, rules=_never_too_short(rules))]
        return [narrowed, *(one for misreading in from_either_end for one in misreading(case))]

    def sharpen(case: Case) -> Case | None:
        """The letter changes places with one that only words between the ends have."""
        rules: Any = case.rules
        problem = rules.problem(*case.args)
        ends = "".join(map(_word, [*problem.starts, *problem.known_goals()]))
        onward = (_word(node) for start in problem.starts for node in problem.moves(start))
        other = next((one for one in "".join(onward) if one not in ends), letter)
        swap = str.maketrans(letter + other, other + letter)
        is_new = is_rare and other != letter
        return _reworded(case, lambda word: word.translate(swap)) if is_new else None

    does = f"never changes a letter to {letter}"
    return Model("missing-letter", does, LETTER_ADVICE, misread, sharpen=sharpen)


@cache
def _never_too_short(rules: Any) -> Any:
    def accepts(case: Case, answer: Any) -> bool:
        claimed, true = rules.size(answer), rules.size(case.expected)
        is_no_shorter = None not in (claimed, true) and claimed >= true
        return is_no_shorter or type(answer) is type(rules.nothing) and answer == rules.nothing

    lenient = copy(rules)
    lenient.accepts = accepts
    return lenient
