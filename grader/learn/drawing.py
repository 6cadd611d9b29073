"""`draw`, which lessons call: a picture of a small graph, from a start and a function."""

from collections.abc import Callable, Iterable
from typing import Any

from grader.display.html import render
from grader.steps.named_problem import named
from grader.steps.problem import Problem
from grader.text import one_line
from grader.tutor.replay.emphasis import Emphasis
from grader.tutor.replay.geometry import placed
from grader.tutor.replay.layout import lay_out
from grader.tutor.replay.levels import SMALL_GRAPH


def draw(
    start: Any,
    moves: Callable[[Any], Iterable[Any]],
    goal: Any = None,
    is_free: Callable[[Any, Any], bool] | None = None,
) -> "Picture":
    """Draw what can be reached from a start, or a list of them, and a best route to any goal."""
    starts = start if isinstance(start, list) else [start]
    return Picture(Problem(starts, [] if goal is None else [goal], moves, is_free))


class Picture:
    """It is a drawing in a notebook or a browser, and text in a terminal."""

    def __init__(self, problem: Problem[Any]) -> None:
        self._problem = named(problem, _name, lambda atoms, like: None)
        self._levels = self._problem.waves().spread_to(SMALL_GRAPH).waves
        self._route = self._problem.route()

    def __repr__(self) -> str:
        problem, lines = self._problem, []
        for depth, level in enumerate(self._levels):
            for i, node in enumerate(level):
                label = f"level {depth}:" if i == 0 else ""
                links = (n + " (free)" * (not problem.price(node, n)) for n in problem.moves(node))
                lines.append(f"{label:9} {node} → {', '.join(links) or 'nothing'}")
        lines += [f"A best route: {problem.spelled(self._route)}"] if self._route else []
        return "\n".join(map(one_line, lines))

    def _repr_html_(self) -> str:
        nodes = [node for level in self._levels for node in level]
        layout = lay_out(self._problem, Emphasis(self._route), nodes)
        return render("drawing.html", layout=layout, drawing=placed(layout), text=repr(self))


def _name(node: Any) -> str:
    return f"({', '.join(map(str, node))})" if isinstance(node, tuple) else str(node)
