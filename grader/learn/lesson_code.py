"""Runs a lesson's code, which can `draw` a graph and call the learner's functions in the engine."""

import ast
import contextlib
import io
import marshal
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from grader.calls import describe
from grader.calls.limits import Limits
from grader.calls.under_test import CheckFailed, SubmissionUnderTest
from grader.course import Step
from grader.course.workspace import Workspace
from grader.display.html import render
from grader.engine.guest.plain import Unordered
from grader.errors import BadInput
from grader.learn.progress import Progress
from grader.steps import Problem, course_rules
from grader.steps.named_problem import named
from grader.submission.answers import Submission
from grader.text import one_line, paragraphs
from grader.tutor.replay.emphasis import Emphasis
from grader.tutor.replay.geometry import placed
from grader.tutor.replay.layout import lay_out
from grader.tutor.replay.levels import SMALL_GRAPH

SECONDS = 0.4
MAX_EXPANSIONS = 50_000


class CallFailed(BadInput):
    def _render_traceback_(self) -> list[str]:
        """IPython shows this, and none of the kit's own lines."""
        return str(self).split("\n")


def functions_of(workspace: Workspace) -> Iterator[tuple[str, "SavedFunction"]]:
    for name, step in workspace.course.functions.items():
        yield name, SavedFunction(workspace, step, name)


def still_to_pass(workspace: Workspace, names: Sequence[str]) -> str:
    """Say which of these steps a cell is waiting for, if any."""
    solved = Progress(workspace).solved() if names else []
    try:
        steps = [f"step {s.number}" for s in map(workspace.course.find, names) if s not in solved]
    except BadInput:
        return "This needs a step that your course leaves out."
    return f"This will run once you have solved {' and '.join(steps)}." if steps else ""


class SavedFunction:
    """It calls whatever the workspace's files hold at that moment."""

    def __init__(self, workspace: Workspace, step: Step, name: str) -> None:
        self._workspace, self._step, self.__name__ = workspace, step, name

    def __repr__(self) -> str:
        return f"<your {self.__name__}, from exercises/{self._step.file}>"

    def __call__(self, *args: Any, **named: Any) -> Any:

        course, raised = self._workspace.course, list[Exception]()
        given = [_sendable(arg, raised) for arg in [*args, *self._in_order(len(args), named)]]
        course_rules.install(course)
        under_test = SubmissionUnderTest(Submission(course, self._workspace.code()), Limits({}))
        case = under_test.rules(self.__name__).case(
            *given, seconds=SECONDS, expansions=MAX_EXPANSIONS
        )
        try:
            attempt = under_test.attempt(self.__name__, case, "own")
        except CheckFailed as failure:
            raise CallFailed(failure.feedback.message) from None
        finally:
            under_test.end_check()
        print(attempt.reply.printed, end="")
        if raised:
            raise raised[0]
        if not attempt.returned:
            happened = f"{self.__name__} {describe.what_happened(attempt, secret=False)}"
            where = describe.where(attempt, under_test.submission.cells)
            raise CallFailed(paragraphs(happened, where))
        return _with_sets(attempt.answer)

    def _in_order(self, given: int, named: dict[str, Any]) -> list[Any]:
        wanted = self._step.parameters(self.__name__)[given:] if named else []
        if named.keys() != set(wanted):
            raise CallFailed(f"{self.__name__} takes {', '.join(wanted) or 'nothing more'} there.")
        return [named[name] for name in wanted]


def _sendable(value: Any, raised: list[Exception]) -> Any:
    if callable(value):
        return _guarded(value, raised)
    try:
        marshal.dumps(value)
    except ValueError:
        raise CallFailed(
            f"Your code runs apart from the notebook, and a {type(value).__name__} cannot be sent "
            "to it. Give strings, numbers, lists, tuples, sets, dicts or a function."
        ) from None
    return value


def _guarded(function: Callable[[str], Any], raised: list[Exception]) -> Callable[[str], Any]:
    def neighbours(word: str) -> list[Any]:
        try:
            return list(function(word))
        except Exception as error:
            raised.append(error)
            raise ValueError from None  # The engine ends the call.

    return neighbours


def _with_sets(value: Any) -> Any:

    if isinstance(value, dict):
        return {key: _with_sets(item) for key, item in value.items()}
    if isinstance(value, Unordered) and not any(isinstance(item, list) for item in value):
        return set(value)
    return list(map(_with_sets, value)) if isinstance(value, list) else value


def lesson_names(workspace: Workspace) -> dict[str, Any]:
    """What a lesson's code finds ready: the learner's own functions, and `draw`."""
    return {**dict(functions_of(workspace)), "draw": draw}


def run_cell(code: str, names: dict[str, Any], printed: io.StringIO) -> Any:
    """Returns the value of its last line, if that has one."""
    body = ast.parse(code, "cell").body
    last = body.pop() if body and isinstance(body[-1], ast.Expr) else None
    with contextlib.redirect_stdout(printed):
        exec(compile(ast.Module(body, []), "cell", "exec"), names)
        if isinstance(last, ast.Expr):
            return eval(compile(ast.Expression(last.value), "cell", "eval"), names)
    return None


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
                links = (
                    n + " (free)" * (not problem.price_of(node, n)) for n in problem.moves(node)
                )
                lines.append(f"{label:9} {node} → {', '.join(links) or 'nothing'}")
        lines += [f"A best route: {problem.spelled(self._route)}"] if self._route else []
        return "\n".join(map(one_line, lines))

    def _repr_html_(self) -> str:
        nodes = [node for level in self._levels for node in level]
        layout = lay_out(self._problem, Emphasis(self._route), nodes)
        return render("drawing.html", layout=layout, drawing=placed(layout), text=repr(self))


def _name(node: Any) -> str:
    return f"({', '.join(map(str, node))})" if isinstance(node, tuple) else str(node)
