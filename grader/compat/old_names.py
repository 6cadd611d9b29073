"""Keeps the import paths of earlier releases working, from tables of where their names are now.

Every program that imports `grader` loads this, so it imports nothing heavy.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

Homes = dict[str, list[str]]  # For an old module, those that have its names now.

_MISTAKES = "grader.compat.retired_mistakes"
_NAMES = "grader.compat.retired_names"
_CLASSES = "grader.compat.retired_classes"
_RULES = "grader.compat.built_in_rules"
_MISTAKE_FILES = ["ladder_mistakes", "letter_mistakes", "route_mistakes", "slow_mistakes"]


def _shared(name: str, *others: str) -> list[str]:
    return [f"{_RULES}.built_in.{name}", *others]


# These were in `grader.steps`, and are now part of the built-in course.
_OF_THE_COURSE: Homes = {
    "dictionaries": _shared("dictionaries", f"{_RULES}.s08_all_ladders"),
    "graphs": _shared("graphs", f"{_RULES}.s03_visited", f"{_RULES}.s05_bidirectional", _MISTAKES),
    "grids": [f"{_RULES}.s11_binary_matrix", _MISTAKES],
    "ladders": [_CLASSES, *_shared("ladders", _NAMES)],
    "ladder_suites": _shared("suites"),
    "neighbour_rules": _shared("neighbour_rules", _MISTAKES, _NAMES),
    "routes": [_CLASSES, "grader.steps.search", _NAMES],
    **{name: _shared(name) for name in ["ladder_answers", "ladder_models", "neighbour_models"]},
    **{name: _shared(name) for name in ["puzzles", "shrinking", "wrong_joins"]},
    **{name: [_MISTAKES] for name in _MISTAKE_FILES},
}

IN_THE_PACKAGE: Homes = {
    "grader.checks.evidence": ["grader.tutor.evidence", "grader.tutor.lab"],
    "grader.checks.plugin": [_NAMES, "grader.plugin"],
    "grader.handed_out": ["grader.compat.first_release", "grader.checksums"],
    "grader.learner.workspace": ["grader.workspace"],
    "grader.runner": [],
    "grader.runner.call": ["grader.engine.call", _NAMES],
    **{f"grader.steps.{name}": homes for name, homes in _OF_THE_COURSE.items()},
    # These still exist, and have lost some names, or members of their classes.
    "grader.checks.rules": [_NAMES],
    "grader.steps.search": [_CLASSES],
    "grader.tutor.evidence": [],
    "rules.built_in.ladders": [],
    f"{_RULES}.built_in.ladders": [],
}

# The first release kept these beside its checks. They are such common names that they are taken
# only once a course has been installed.
BESIDE_THE_CHECKS: Homes = {
    "hidden_suites": ["hidden_ladders"],
    "rules.finding": _OF_THE_COURSE["neighbour_rules"],
    "rules.rungs": _OF_THE_COURSE["ladder_answers"],
    "rules.suites": _OF_THE_COURSE["ladder_suites"],
    **{
        f"rules.{name}": _OF_THE_COURSE[name]
        for name in ["dictionaries", "graphs", "ladders", "puzzles", "routes", "shrinking"]
        + _MISTAKE_FILES
    },
}

_RENAMED = {
    "FindingRules": "NeighbourRules",
    "FINDING_MISTAKES": "NEIGHBOUR_MISTAKES",
    "WatchedGraph": "Graph",
    "largest_with_a_short_ladder": "all_large",
}


def keep_importable(homes: Homes) -> None:
    _Finder.homes |= homes
    if _Finder not in sys.meta_path:
        sys.meta_path.insert(0, _Finder)


class _Finder:
    """Python asks this about every import. It answers for the modules in the tables."""

    homes: Homes = {}

    @classmethod
    def find_spec(
        cls, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if name not in cls.homes:
            return None
        spec = PathFinder.find_spec(name, path) if name in IN_THE_PACKAGE else None
        if spec and spec.origin:
            spec.loader = _Loader(name, spec.origin)
            return spec
        is_package = any(other.startswith(f"{name}.") for other in cls.homes)
        return ModuleSpec(name, _Loader(name, ""), is_package=is_package)


class _Loader(SourceFileLoader):
    """Runs the module's file, if it still has one, and lets it fall back on the new homes."""

    def exec_module(self, module: ModuleType) -> None:
        if self.path:
            super().exec_module(module)
            import_module("grader.compat.retired_members").restore(module)
        if _Finder.homes[self.name]:
            vars(module)["__getattr__"] = self._look_up

    def _look_up(self, name: str) -> object:
        homes = map(import_module, _Finder.homes[self.name])
        if name == "__all__" and not self.path:
            return [public for home in homes for public in vars(home) if public[0] != "_"]
        for home in () if name.startswith("_") else homes:
            if (new := _RENAMED.get(name, name)) in vars(home):
                value = vars(home)[new]
                if self.name in ("hidden_suites", "rules.suites") and callable(value):
                    value = import_module(_NAMES).taking_a_seed(value)
                return vars(sys.modules[self.name]).setdefault(name, value)
        raise AttributeError(f"module {self.name!r} has no attribute {name!r}")
