"""Checks that a step's rules declare, and the pytest tests that they become."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Any, NamedTuple, TypeVar

from grader.steps.cases import Case

Suite = Callable[[Any, Random], Iterable[Case]]  # Makes cases, given the function's rules.
Method = TypeVar("Method", bound=Suite)
Member = TypeVar("Member")


class _Declared(NamedTuple):
    speed: bool
    weight: float
    twin: bool
    needs: str = ""


def check(
    speed: bool = False, weight: float = 1, twin: bool = True, needs: str = ""
) -> Callable[[Method], Method]:
    """Make a public check of a method that gives cases. Its docstring is the check's name.

    Its twin is a hidden check, which has the cases that the instructor's seed gives. With `needs`,
    only rules that declare the member of that name have the check.
    """

    def declare(method: Method) -> Method:
        vars(method)["check"] = _Declared(speed, weight, twin, needs)
        return method

    return declare


def optional(member: Member) -> Member:
    """Mark a member as the kit's default, so that `declares` can tell it from an author's own."""
    vars(member)["is_default"] = True
    return member


def declares(rules: object, name: str) -> bool:
    member = getattr(type(rules), name)
    return not getattr(getattr(member, "func", member), "is_default", False)


def check_of(function: str, speed: bool = False, weight: float = 1) -> Callable[[Suite], Any]:
    """In a file of tests: make a test of a `suite(rules, rng)`, for the named function."""
    return lambda suite: _test(function, suite, _Declared(speed, weight, False), "")


def tests_of(function: str, rules: object, hidden: bool) -> Iterator[tuple[str, Any]]:
    """Make the tests, with their names. A name seeds the cases, so changing one changes marks."""
    ending = ", on hidden cases too" if hidden else ""
    # Correctness comes first, so that a wrong answer is known before it could be called slow.
    for name, suite, declared in sorted(_declared_by(rules), key=lambda found: found[2].speed):
        if declared.twin or not hidden:
            yield f"test_{function}_{name}", _test(function, suite, declared, ending)


def correctness_suites(rules: object) -> list[Suite]:
    return [suite for _, suite, declared in _declared_by(rules) if not declared.speed]


def _declared_by(rules: object) -> Iterator[tuple[str, Suite, _Declared]]:
    for name in dict.fromkeys(name for owner in type(rules).__mro__[::-1] for name in vars(owner)):
        suite = inspect.getattr_static(rules, name)
        declared = getattr(suite, "check", None)
        if isinstance(declared, _Declared) and declares(rules, declared.needs or name):
            yield name, suite, declared


def _test(function: str, suite: Suite, declared: _Declared, ending: str) -> Any:
    import pytest

    def test(**fixtures: Any) -> None:
        fixtures[function].passes(suite)

    claim = (suite.__doc__ or suite.__name__).strip().partition("\n")[0]
    test.__doc__ = claim + ending
    fixture = inspect.Parameter(function, inspect.Parameter.KEYWORD_ONLY)
    vars(test)["__signature__"] = inspect.Signature([fixture])
    weighted = pytest.mark.weight(declared.weight)(test)
    return pytest.mark.speed(weighted) if declared.speed else weighted
