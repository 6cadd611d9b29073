"""Marks the working of a function that is wrong even without its slips."""

from collections.abc import Sequence
from functools import cache
from random import Random
from statistics import mean
from typing import NamedTuple

from grader.checking.marks.method import SEARCHES, SEARCHES_SHARE, Method, MethodPart
from grader.checking.marks.trial import Trial
from grader.course.lessons import Code, parts_of
from grader.engine.reading import read
from grader.results import CheckResult
from grader.steps import Attempt, Case, Rules
from grader.tutor.evidence import public_cases

MOST_BY_SHARE = 0.75  # Less than a slip keeps.
_BESIDES_SEARCHING = 0.45  # What the other parts of a search are worth.
_DRAWS, _MOST_DRAWS = 10, 60  # Of a few easy cases each.
_MOST_CASES = 100
_UNFOLLOWED = "search could not be followed, so it is marked by the cases that it gets right"


class Working(NamedTuple):
    parts: Sequence[MethodPart]
    is_understood: bool = True  # The runs show why it gets what it gets.
    is_shortcut: bool = False
    doubt: str = ""  # Completes "Its ...", for an instructor.


def working_of(
    trial: Trial, method: Method | None, results: Sequence[CheckResult], seed: str
) -> Working:
    """`results` are those of the function's checks."""
    working = _seen(trial, method, results, seed)
    raises = all(result.feedback.outcome == "error" for result in results)
    if raises and not any(part.is_earned and part.share for part in working.parts):
        return Working([], is_understood=False)  # The error is then the cause of the whole loss.
    return working


def _seen(
    trial: Trial, method: Method | None, results: Sequence[CheckResult], seed: str
) -> Working:
    if not method:
        share = _share(trial, results)
        return shortcut(trial, results, seed) or Working([share], is_understood=False)
    if method.is_hidden:
        searches = MethodPart(SEARCHES, SEARCHES_SHARE, True, "Its places could not be made out.")
        parts = [searches, _share(trial, results, _BESIDES_SEARCHING)]
        return shortcut(trial, results, seed) or Working(parts, doubt=_UNFOLLOWED)
    searches, *others = method.parts
    if not searches.is_earned:
        return shortcut(trial, results, seed) or Working(method.parts, is_understood=False)
    if method.turns and _is_from_the_lesson(trial, method.function_that_searches):
        copied = "The search is the lesson's example, unchanged."
        return Working([searches, *(one._replace(is_earned=False, shown=copied) for one in others)])
    return Working(method.parts, method.dives or method.is_breadth_first or method.is_a_walk)


def shortcut(trial: Trial, results: Sequence[CheckResult], seed: str) -> Working | None:
    """No marks, if the function may be a constant or a table of the public answers."""
    # Code that is seldom right must not be taken for one under some seeds only.
    return _shortcut(trial, results, seed, _DRAWS) and _shortcut(trial, results, seed, _MOST_DRAWS)


def _shortcut(
    trial: Trial, results: Sequence[CheckResult], seed: str, draws: int
) -> Working | None:
    public = {repr(case.args) for case in public_cases(trial.rules)}
    made = trial.under_test.attempts_at(trial.function).values()
    small = [a for a in made if not a.case.is_large and a.case.is_in_the_task]
    attempts = list(trial.attempts(_drawn(trial.rules, seed, draws))) or small
    hidden = [attempt for attempt in attempts if repr(attempt.case.args) not in public]
    if _is_constant(attempts):
        return _no_marks("It gave one and the same answer to each of several inputs.", True)
    if not hidden or any(result.hidden and result.score for result in results):
        return None
    if _is_constant(hidden):
        return _no_marks("It gave one and the same answer to each of several hidden inputs.", True)
    if not any(attempt.right for attempt in hidden):
        return _no_marks("It was right on none of the hidden inputs that were tried.", False)
    return None


def _is_constant(attempts: Sequence[Attempt]) -> bool:
    """Whether its answers are all alike, where the right ones differ."""
    answers = {repr((attempt.answer, attempt.reply.arguments)) for attempt in attempts}
    is_varied = len({repr(attempt.case.expected) for attempt in attempts}) > 1
    return is_varied and len(answers) == 1 and all(attempt.returned for attempt in attempts)


def _no_marks(seen: str, is_understood: bool) -> Working:
    part = MethodPart("Works out answers to inputs that it has not met", 1, False, seen)
    return Working([part], is_understood, is_shortcut=True)


def _share(trial: Trial, results: Sequence[CheckResult], worth: float | None = None) -> MethodPart:
    """Unless it is given a worth, it is a share of the points that are not for speed."""
    counted = [result for result in results if result.kind != "speed" and result.max_score]
    points = sum(result.max_score for result in counted)
    if trial.rules.can_judge:
        passes, of_what = _rights(trial), "fixed inputs"
        share = mean(passes)
        if type(trial.rules.showcase.expected) is bool:
            share, of_what = max(0, 2 * share - 1), f"{of_what}, where a guess would get half"
    else:  # Only a test can tell whether an answer is right.
        passes, of_what = [result.passed for result in counted], "checks"
        share = sum(result.score for result in counted) / (points or 1)
    share *= worth or points / sum(result.max_score for result in results)
    claim = f"Is right on {sum(passes)} of {len(passes)} {of_what}"
    return MethodPart(claim, min(share, MOST_BY_SHARE), True, "")


def _rights(trial: Trial) -> list[bool]:
    """Whether it is right on each of the step's examples or, if it does worse there, random inputs.

    The examples hold the traps, and a table of them would not help on the others. No seed chooses.
    """
    groups = (
        cases for cases in (trial.rules.examples, _drawn(trial.rules, "fixed", _DRAWS)) if cases
    )
    found = ([attempt.right for attempt in trial.attempts(cases[:_MOST_CASES])] for cases in groups)
    return min(found, key=mean, default=[False])


@cache
def _drawn(rules: Rules, seed: str, draws: int) -> list[Case]:
    return [case for number in range(draws) for case in rules.unseen(Random(f"{seed}/{number}"))]


def _is_from_the_lesson(trial: Trial, function: str) -> bool:
    def shapes(text: str) -> dict[str, str]:
        return read("shapes", "", text) or {}

    submission = trial.under_test.submission
    lesson = parts_of(submission.course.functions[trial.function])
    examples = (part.text for part in lesson if isinstance(part, Code) and not part.after)
    taught = {shape for text in examples for shape in shapes(text).values()}
    cells = (cell for cell in submission.answers[trial.function].source.cells if cell.statements)
    return any(shapes(cell.text).get(function) in taught for cell in cells)
