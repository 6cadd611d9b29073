"""Classes that rules were once built on, each made from the one that has taken its place."""

from collections.abc import Iterable
from importlib import import_module
from typing import Any

from grader.checks.models import Model
from grader.checks.rules import Rules
from grader.steps import SearchRules

_SHARED = "grader.compat.built_in_rules.built_in"
_WordRules: Any = import_module(f"{_SHARED}.ladders").WordRules
_suites = import_module(f"{_SHARED}.suites")


class ProblemRules(SearchRules):
    noun = "ladder"


class RouteRules(ProblemRules):
    """It gave a `route`, and no `problem`."""

    problem: Any = None
    common_models, extent = Rules.common_models, Rules.extent

    def length(self, *args: Any) -> int | None:
        return len(route) - 1 if (route := self.route(*args)) else None


class PuzzleRules(_WordRules):  # type: ignore[misc]
    """It had no list of words among its arguments."""

    spelling, between, sized, own_models = (
        Rules.spelling,
        Rules.between,
        Rules.sized,
        Rules.own_models,
    )
    why_illegal, why_not = SearchRules.why_illegal, SearchRules.why_not

    def refusal(self, *args: Any) -> str:
        return "The two ends must differ." if args[0] == args[1] else ""


class EnglishRules(PuzzleRules):
    between = _WordRules.between


class ListRules(PuzzleRules):
    why_illegal, why_not, refusal = _WordRules.why_illegal, _WordRules.why_not, _WordRules.refusal

    def common_models(self) -> Iterable[Model]:
        return [*super().common_models(), *_WordRules.own_models(self)]


class LadderRules(ListRules, EnglishRules):
    spelling, sized = _WordRules.spelling, _WordRules.sized
    letters_and_positions, crowded_words = _suites.letters_and_positions, _suites.crowded
