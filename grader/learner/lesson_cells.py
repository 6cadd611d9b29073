"""Runs a lesson's cells of code outside a notebook, as a notebook would."""

import ast
import contextlib
import io
from typing import Any

from grader.learner.calling import functions_of
from grader.pictures.drawing import draw
from grader.workspace import Workspace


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
