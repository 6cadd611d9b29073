"""The names that the first release had in `rules`. Old workspaces and extra checks import them."""

import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec
from random import Random
from types import ModuleType
from typing import Any

_SAME = """dictionaries graphs ladders puzzles routes shrinking"""
_MOVED = {f"rules.{name}": f"grader.steps.{name}" for name in _SAME.split()} | {
    "rules.finding": "grader.steps.neighbour_rules",
    "rules.rungs": "grader.steps.ladder_answers",
    "rules.suites": "grader.steps.ladder_suites",
    "hidden_suites": "hidden_ladders",
}
_RENAMED = {
    "FindingRules": "NeighbourRules",
    "FINDING_MISTAKES": "NEIGHBOUR_MISTAKES",
    "WatchedGraph": "Graph",
    "largest_with_a_short_ladder": "all_large",
}


def install() -> None:
    if _OldNames not in sys.meta_path:
        sys.meta_path.insert(0, _OldNames)


class _OldNames:
    @classmethod
    def find_spec(cls, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, cls) if name in _MOVED else None  # type: ignore[arg-type]

    @staticmethod
    def create_module(spec: ModuleSpec) -> None:
        return None

    @staticmethod
    def exec_module(module: ModuleType) -> None:
        names = {
            k: v for k, v in vars(import_module(_MOVED[module.__name__])).items() if k[0] != "_"
        }
        if module.__name__.endswith("suites"):
            names = {name: _by_seed(suite) for name, suite in names.items() if callable(suite)}
        names |= {old: names[new] for old, new in _RENAMED.items() if new in names}
        finders = ("rules_in", "ladder_rules_in", "finding_rules_in")
        vars(module).update(names | dict.fromkeys(finders, lambda evidence: evidence.rules))


def _by_seed(suite: Callable[..., Any]) -> Callable[..., Any]:
    return cache(lambda rules, seed="": list(suite(rules, Random(seed))))
