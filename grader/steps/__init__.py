"""All that a course's `rules/` need: `from grader.steps import SearchRules, Problem, ...`.

docs/adding-a-step.md explains the main ones, and the built-in course's `rules/` use nothing else of
the kit's. They keep working in every later release.
"""

from grader.checks.cases import Args, Attempt, Case, Symptom
from grader.checks.declared import check, check_of
from grader.checks.graph import Graph
from grader.checks.models import Model, raising, solved_by, undoing
from grader.checks.oracle import Problem, Search
from grader.checks.rules import Mistake, Rules
from grader.checks.shrink import shorter
from grader.checks.spelling import spell
from grader.checks.stage import Atoms, Stage
from grader.engine.call import Each, Reply
from grader.errors import BadInput
from grader.steps.move_models import (
    ENDS,
    LETTER_ADVICE,
    POSITION_ADVICE,
    direction,
    missing_move,
    with_problem,
    without,
)
from grader.steps.search import Probes, SearchRules
from grader.steps.sketches import Sketch
from grader.steps.words import Puzzle, changed, staircase
from grader.text import arrows, count
from grader.tutor.evidence import Evidence
from grader.words import WordGraph, english, related

__all__ = ["Rules", "SearchRules", "Problem"]  # The three levels of a step.
# Cases and checks of your own.
__all__ += ["Args", "Case", "Each", "Graph", "Search", "Sketch", "check", "check_of", "shorter"]
# Words.
__all__ += ["Puzzle", "WordGraph", "changed", "english", "related", "staircase"]
# Mistakes of your own.
__all__ += ["Attempt", "Evidence", "Mistake", "Model", "Probes", "Reply", "Symptom"]
__all__ += ["direction", "missing_move", "raising", "solved_by", "undoing", "with_problem"]
__all__ += ["without", "ENDS", "LETTER_ADVICE", "POSITION_ADVICE"]
# Messages and pictures.
__all__ += ["Atoms", "BadInput", "Stage", "arrows", "count", "spell"]
