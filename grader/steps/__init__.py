"""All that a course's `rules/` need: `from grader.steps import SearchRules, Problem, ...`.

docs/adding-a-step.md explains these names. They keep working in every later release.
"""

from grader.checks.cases import Args, Attempt, Case
from grader.checks.declared import check, check_of
from grader.checks.graph import Graph
from grader.checks.models import Model, raising, undoing
from grader.checks.oracle import Problem, Search
from grader.checks.rules import Mistake, Rules
from grader.checks.shrink import shorter
from grader.checks.stage import Stage
from grader.engine.call import Each
from grader.steps.search import SearchRules
from grader.steps.sketches import Sketch
from grader.tutor.evidence import Evidence
from grader.words import WordGraph, english

__all__ = [
    "Args",
    "Attempt",
    "Case",
    "Each",
    "Evidence",
    "Graph",
    "Mistake",
    "Model",
    "Problem",
    "Rules",
    "Search",
    "SearchRules",
    "Sketch",
    "Stage",
    "WordGraph",
    "check",
    "check_of",
    "english",
    "raising",
    "shorter",
    "undoing",
]
