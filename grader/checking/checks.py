"""Makes a check of each collected test: it gives it its step, its name, its kind and its points."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

import pytest

from grader.calls.under_test import CheckFailed, SubmissionUnderTest
from grader.checking.collecting import DeclaredChecks
from grader.checking.plan import Plan
from grader.errors import BadInput
from grader.plugin import functions_of, origin_of
from grader.results import CheckResult, points
from grader.steps.course_rules import rules_of
from grader.steps.models import LEFTOVER_STATE, NEAR_NAME, SMALL_EDIT

KINDS = ("correctness", "speed")


@dataclass(frozen=True, eq=False)
class Check:
    item: pytest.Item
    name: str
    kind: str
    hidden: bool
    max_score: float
    functions: Sequence[str]

    @property
    def is_extra(self) -> bool:
        """Whether it is the instructor's own, and no part of the course."""
        return _is_extra(self.item)


class Ran(NamedTuple):
    """A check's result, before it is explained or given part of its points."""

    result: CheckResult
    failed: CheckFailed | None


RunCheck = Callable[
    [Check, SubmissionUnderTest, Check | None], Ran
]  # The last is the check that will follow.


def checks_by_step(items: Sequence[pytest.Item], plan: Plan) -> dict[str, list[Check]]:
    """In running order: correctness before speed, and public before hidden."""
    items = [item for item in items if not _is_left_out(item)]
    items = [item for item in items if origin_of(item) != "public"] if plan.own_tests else items
    for item in (item for item in items if not functions_of(item)):
        raise BadInput(
            f"The check {item.name} in {item.path.name} belongs to no step: it must take one of "
            f"the learner's functions, such as {min(plan.course.functions)}, as an argument."
        )
    if plan.extra_checks and not any(map(_is_extra, items)):
        raise BadInput("The extra checks hold no test. A test's name starts with test_.")
    checks: dict[str, list[Check]] = {step: [] for step in plan.steps}
    for step in plan.steps:
        own = [i for i in items if plan.course.functions[functions_of(i)[0]].id == step]
        own.sort(key=_place)
        if not own and not plan.own_tests:
            raise BadInput(f"Step {step} has no check.")
        for kind in KINDS:
            group = [item for item in own if _kind(item) == kind]
            worth = 0 if plan.own_tests else plan.points(step).get(kind, 0)
            weights = list(map(_weight, group))
            if worth and not sum(weights) and plan.seed is not None:
                raise BadInput(
                    f"Step {step} has points for {kind}, but no {kind} check. Add one, or give "
                    f"it 0 points for {kind}."
                )
            if not worth and any(_is_extra(item) and _weight(item) for item in group):
                raise BadInput(
                    f"Step {step} has an extra {kind} check, but no points for {kind}. Give it "
                    "some under [weights], or mark the check with @pytest.mark.weight(0)."
                )
            checks[step] += [
                Check(item, _name(item), kind, _is_hidden(item), share, functions_of(item))
                for item, share in zip(group, in_shares(worth, weights))
            ]
    return checks


def check_prices(plan: Plan) -> None:
    """Refuse a price for a cause that no report can name, since it would never be charged."""
    functions = plan.course.functions.items() if plan.prices else ()
    rules = [rules_of(step.module, name) for name, step in functions]
    causes = [NEAR_NAME, LEFTOVER_STATE, SMALL_EDIT, *(model for r in rules for model in r.models)]
    ids = [*(cause.id for cause in causes), *(one.id for r in rules for one in r.mistakes)]
    known = sorted({*plan.course.mistake_hints, *filter(None, ids)})
    for id in (id for id in plan.prices if id not in known):
        raise BadInput(f"[mistakes] cannot price {id}. It can price {', '.join(known)}.")


def _is_left_out(item: pytest.Item) -> bool:
    """Whether the course's author has marked it to be skipped, or to fail."""
    conditions = (mark.args[:1] == (True,) for mark in item.iter_markers("skipif"))
    is_marked = any(map(item.get_closest_marker, ["skip", "xfail"])) or any(conditions)
    return is_marked and origin_of(item) in ("public", "hidden")


def in_shares(worth: float, weights: list[float]) -> Iterable[float]:
    """Rounding the running total, not each share, makes the shares add up exactly."""
    marks = (
        round(worth * part / (sum(weights) or 1), 2) for part in accumulate(weights, initial=0)
    )
    return [points(high - low) for low, high in pairwise(marks)]


def _is_extra(item: pytest.Item) -> bool:
    return origin_of(item) == "extra"


def _place(item: pytest.Item) -> tuple[bool, ...]:
    return _is_hidden(item), _is_extra(item), isinstance(item.parent, DeclaredChecks)


def _is_hidden(item: pytest.Item) -> bool:
    return origin_of(item) in ("hidden", "extra")


def _kind(item: pytest.Item) -> str:
    return "speed" if item.get_closest_marker("speed") else "correctness"


def _weight(item: pytest.Item) -> float:
    if _kind(item) == "speed" and not _is_hidden(item):
        return 0  # Slow code could pass it from a table of answers. A hidden twin has the points.
    marker = item.get_closest_marker("weight")
    return float(marker.args[0]) if marker else 1


def _name(item: pytest.Item) -> str:
    """A check's docstring is its label. A parametrised one keeps its `[case]`, unless secret."""
    claim = (getattr(item, "function", None).__doc__ or "").strip().partition("\n")[0]
    name, bracket, label = item.name.partition("[")
    spec = getattr(item, "callspec", None)
    if spec and _is_hidden(item) and any(str(value) in label for value in spec.params.values()):
        label = f"case {max(spec.indices.values()) + 1}]"
    return f"{claim} {bracket}{label}".strip() if claim else name + bracket + label
