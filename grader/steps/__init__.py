"""What a course's author declares about a step: its cases, its `Problem`, its models of mistakes.

A course's `rules/` import only from here: `from grader.steps import SearchRules, Problem`.
"""

from grader.course.words import WordGraph, english, related
from grader.engine.call import Each, Reply
from grader.errors import BadInput
from grader.steps.cases import Args, Attempt, Case, Graph, Symptom
from grader.steps.declared import check, check_of
from grader.steps.models import Model, raising, solved_by, undoing
from grader.steps.move_models import (
    ENDS,
    LETTER_ADVICE,
    POSITION_ADVICE,
    direction,
    missing_move,
    with_problem,
    without,
)
from grader.steps.named_problem import Atoms, NamedProblem
from grader.steps.problem import Problem, Waves
from grader.steps.route_models import written_route_models
from grader.steps.rules import Evidence, Mistake, Rules
from grader.steps.search import SearchRules
from grader.steps.sketches import Puzzle, Sketch, changed, shorter, staircase
from grader.steps.spelling import spell
from grader.text import arrows, count

# docs/adding-a-step.md and its examples show these, so they keep working in later releases.
__all__ = ["Rules", "SearchRules", "Problem", "Sketch", "Args", "Case", "Graph", "WordGraph"]
__all__ += ["check", "check_of", "Mistake", "Evidence", "Model", "Reply", "undoing"]
__all__ += ["arrows", "spell"]
# The built-in course uses these too. They may change.
__all__ += ["Attempt", "BadInput", "Each", "Symptom", "count", "shorter"]
__all__ += ["Atoms", "NamedProblem", "Waves"]
__all__ += ["Puzzle", "changed", "english", "related", "staircase"]
__all__ += ["direction", "missing_move", "raising", "solved_by", "with_problem", "without"]
__all__ += ["ENDS", "LETTER_ADVICE", "POSITION_ADVICE", "written_route_models"]
