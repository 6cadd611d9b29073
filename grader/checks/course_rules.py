"""Makes a course's `rules/` folder the package `rules`, which its tests import too."""

import sys
from importlib import import_module
from types import ModuleType

from grader.checks.rules import Rules
from grader.compat import old_names
from grader.course import BUILT_IN, Course
from grader.errors import BadInput


def install(course: Course) -> None:
    roots = list(dict.fromkeys([*course.roots, BUILT_IN]))
    package = sys.modules.setdefault("rules", ModuleType("rules"))
    package.__path__ = [str(root / "rules") for root in roots]
    hidden = (str(root / "tests" / "hidden") for root in roots)
    sys.path += [folder for folder in hidden if folder not in sys.path]
    old_names.keep_importable(old_names.BESIDE_THE_CHECKS)


def rules_of(module: str, function: str) -> Rules:
    """They are in the file that is named like the stub, under the function's name in capitals."""
    rules = getattr(import_module(f"rules.{module}"), function.upper(), None)
    if not isinstance(rules, Rules):
        raise BadInput(f"rules/{module}.py must end with `{function.upper()} = YourRules()`.")
    return rules
