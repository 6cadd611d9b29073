"""Models of the slips that any search for a shortest route can make in giving its answer."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Protocol

from grader.engine.call import Reply
from grader.steps.cases import Case
from grader.steps.models import UNLIKE_THE_MODEL, Model, raising, undoing
from grader.steps.problem import Problem
from grader.steps.spelling import spell

_LONGEST_ROUTE = 5000  # A larger number stands for infinity.


class Counting(Protocol):
    """The part of a `SearchRules` that says how a route is counted."""

    nothing: Any
    unit: str
    counts_start: bool
    noun: str

    def route(self, *args: Any) -> Sequence[object]: ...

    def size(self, answer: Any) -> float | None: ...

    def problem(self, *args: Any) -> Problem[Any]: ...


def is_a_route(answer: Any) -> bool:
    """Whether it is a list with something in it. A set has no order, and is none."""
    return type(answer) is list and bool(answer)


def as_nodes(route: list[Any]) -> list[Any]:
    """Turn back into tuples the nodes that have left the engine as lists."""
    return [tuple(as_nodes(node)) if isinstance(node, list) else node for node in route]


def written_route_models(rules: Counting, several: bool = False) -> list[Model]:
    """The slips in writing a route out, for an answer that is one route or a list of several."""

    def model(id: str, does: str, advice: str, undo: Callable[[Case, list[Any]], Any]) -> Model:
        def of_one(case: Case, answer: Any) -> Any:
            loses_an_end = id == "missing-end" and answer in ([], case.expected)
            if loses_an_end and not several and _is_there(rules, case):
                return case.expected  # A route with no move has only one end to lose.
            return undo(case, as_nodes(answer)) if is_a_route(answer) else answer

        def of_each(case: Case, answer: Any) -> Any:
            return [of_one(case, one) for one in answer] if isinstance(answer, list) else answer

        return Model(id, does, advice, mend=undoing(of_each if several else of_one))

    def with_its_start(case: Case, route: list[Any]) -> list[Any]:
        problem = rules.problem(*case.args)
        before = [start for start in problem.starts if route[0] in list(problem.moves(start))]
        return [[*before, *problem.starts][0], *route]

    def with_its_goal(case: Case, route: list[Any]) -> list[Any]:
        return [*route, *rules.problem(*case.args).known_goals()[:1]]

    both = f"Both ends belong in a {rules.noun}."
    node = "word" if rules.unit == "words" else "place"
    return [
        model(
            "reversed-ladder",
            f"writes each {rules.noun} backwards",
            "Parent links lead from the end to the beginning, so turn the list round.",
            lambda case, route: route[::-1],
        ),
        model("missing-end", f"leaves out the first {node}", both, with_its_start),
        model("missing-end", f"leaves out the last {node}", both, with_its_goal),
    ]


def no_route_models(rules: Counting) -> list[Model]:
    """The slips of code that finds every route, and mishandles the case that has none."""
    nothing = spell(rules.nothing)

    def undo(case: Case, answer: Any) -> Any:
        return rules.nothing if _reports_no_route(rules, case, answer) else answer

    return [
        Model(
            "impossible-value",
            f"gives something other than {nothing} when there is no {rules.noun}",
            f"The task's answer for that is {nothing}. Look at each `return`, and at what follows "
            "the loop: a function that ends without one gives None.",
            mend=undoing(undo),
        ),
        Model(
            "no-route-error",
            f"raises an error when there is no {rules.noun}",
            f"A search may run out without reaching its goal. Then return {nothing}.",
            mend=raising(
                lambda case: case.expected == rules.nothing, "KeyError", "IndexError", "ValueError"
            ),
        ),
    ]


def length_models(rules: Counting) -> list[Model]:
    """The slips of code whose answer is a route's length."""
    start = int(rules.counts_start)
    counting = f"This task counts {rules.unit}, so the start by itself counts as {start}."
    short = "counts-changes" if rules.counts_start else "one-short"
    changes = f"You may be counting changes; count the {rules.unit}, both ends included."
    return [
        *_wrong_types(rules),
        *_off_by(rules, -1, short, "is one short", changes if start else counting),
        *_off_by(rules, 1, "one-too-many", "is one over", f"{counting} Is an end counted twice?"),
        *no_route_models(rules),
        start_is_goal(rules, str(start)),
    ]


def start_is_goal(rules: Counting, answer: str) -> Model:
    """The slip of code that is right wherever a move is needed. `answer` names the right one."""
    return Model(
        "start-is-goal",
        "goes wrong when the start is the goal",
        f"No move is needed then, and the answer is {answer}. Test the start itself too.",
        mend=undoing(lambda case, given: case.expected if _is_there(rules, case) else given),
    )


def _is_there(rules: Counting, case: Case) -> bool:
    expected = case.expected
    is_least = len(expected) == 1 if is_a_route(expected) else expected == rules.counts_start
    return is_least and len(rules.route(*case.args)) == 1


def _reports_no_route(rules: Counting, case: Case, answer: Any) -> bool:
    """There is no route, and the answer could not be taken for one."""
    claims_one = rules.counts_start < (rules.size(answer) or 0) < _LONGEST_ROUTE
    return case.expected == rules.nothing and not claims_one


def _off_by(rules: Counting, amount: int, id: str, does: str, advice: str) -> list[Model]:
    """Two models, since the slip may be made in the answer for no route too."""

    def everywhere(case: Case, answer: Any) -> Any:
        # A start that is the goal often has a line of its own.
        is_special = answer == case.expected and _is_there(rules, case)
        return answer - amount if type(answer) is int and not is_special else answer

    def on_routes(case: Case, answer: Any) -> Any:
        return answer if case.expected == rules.nothing else everywhere(case, answer)

    return [
        Model(id, f"{does} whenever there is a {rules.noun}", advice, mend=undoing(on_routes)),
        Model(id, f"{does} every time", advice, mend=undoing(everywhere)),
    ]


def _wrong_types(rules: Counting) -> list[Model]:
    def from_the_route(case: Case, answer: Any) -> Any:
        if case.expected == rules.nothing:
            return answer or rules.nothing
        return len(answer) - 1 + rules.counts_start if type(answer) is list else UNLIKE_THE_MODEL

    def from_another_type(case: Case, answer: Any) -> Any:
        number = re.fullmatch(r"(-?\d{1,9})(\.0)?", answer if type(answer) is str else repr(answer))
        return int(number[1]) if number else answer

    def from_the_prints(case: Case, reply: Reply) -> Reply:
        numbers = re.findall(r"-?\d{1,9}", reply.printed)
        return replace(reply, value=int(numbers[-1])) if numbers and reply.value is None else reply

    return [
        Model(
            "wrong-type",
            f"returns a list in place of the number of {rules.unit}",
            "The task asks only how long the route is. `len` gives the length of a list.",
            mend=undoing(from_the_route),
        ),
        Model(
            "wrong-type",
            "gives the right number, but not as an int",
            "Return a whole number: not text, and not what `/` gives.",
            mend=undoing(from_another_type),
        ),
        Model(
            "wrong-type",
            "prints its answer, and does not return it",
            "Printing shows a value to a person. The caller gets it only if you `return` it.",
            mend=from_the_prints,
        ),
    ]
