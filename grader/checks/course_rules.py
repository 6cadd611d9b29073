"""Makes a course's `rules/` folder the package `rules`, which its tests import too."""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

from grader.checks import declared, first_release
from grader.checks.rules import Rules
from grader.course import BUILT_IN, Course
from grader.errors import BadInput


def install(course: Course) -> None:
    roots = list(dict.fromkeys([*course.roots, BUILT_IN]))
    package = sys.modules.setdefault("rules", ModuleType("rules"))
    package.__path__ = [str(root / "rules") for root in roots]
    hidden = (str(root / "tests" / "hidden") for root in roots)
    sys.path += [folder for folder in hidden if folder not in sys.path]
    first_release.install()


def rules_of(module: str, function: str) -> Rules:
    """They are in the file that is named like the stub, under the function's name in capitals."""
    rules = getattr(import_module(f"rules.{module}"), function.upper(), None)
    if not isinstance(rules, Rules):
        raise BadInput(f"rules/{module}.py must end with `{function.upper()} = YourRules()`.")
    return rules


def declared_tests(module: str, functions: list[str], hidden: bool) -> dict[str, Any]:
    found = (declared.tests_of(name, rules_of(module, name), hidden) for name in functions)
    return dict(test for tests in found for test in tests)
