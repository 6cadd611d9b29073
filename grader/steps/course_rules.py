"""Makes a course's `rules/` folder the package `rules`, which its tests import too."""

import sys
from functools import cache
from importlib import import_module
from types import ModuleType

from grader.course import BUILT_IN, Course
from grader.errors import BadInput
from grader.steps.reference import Reference
from grader.steps.rules import Rules

_installed: list[Course] = []


def install(course: Course) -> None:
    if _installed != [course]:
        _installed[:] = [course]
        rules_of.cache_clear()
    roots = list(dict.fromkeys([*course.roots, BUILT_IN]))
    package = sys.modules.setdefault("rules", ModuleType("rules"))
    package.__path__ = [str(root / "rules") for root in roots]
    tests = (str(root / "tests" / folder) for root in roots for folder in ("hidden", "public"))
    sys.path += [folder for folder in tests if folder not in sys.path]


@cache
def rules_of(module: str, function: str) -> Rules:
    """They are in the file that is named like the stub, under the function's name in capitals.

    A function without any has the plain `Rules`.
    """
    [course] = _installed
    if not (step := course.functions.get(function)):
        raise BadInput(f"The course in use has no function {function}.")
    names = vars(import_module(f"rules.{module}")) if step.rules.exists() else None
    rules = (names or {}).get(function.upper(), Rules())
    is_forgotten = names and not any(other.name.upper() in names for other in step.functions)
    if is_forgotten or not isinstance(rules, Rules):
        raise BadInput(f"rules/{module}.py must end with `{function.upper()} = YourRules()`.")
    rules.reference = Reference(course, step, function)
    return rules
