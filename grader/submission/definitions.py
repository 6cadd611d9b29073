"""Finds the places in a file that define one of the course's functions."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from grader.course import Function
from grader.submission.source import Source

LEETCODE_CLASS = "Solution"


@dataclass(frozen=True)
class Definition:
    statement: ast.stmt  # The top-level statement that makes it.
    name: str
    is_method: bool = False
    is_stub: bool = False
    fits: bool = True  # It takes the step's arguments, so it is no helper with the same name.


def find_definitions(source: Source, function: Function) -> list[Definition]:
    return [
        definition
        for statement in source.statements
        for node in _unwrapped(statement)
        for definition in _defined_by(node, statement, function)
    ]


def syntax_error_hiding(source: Source, function: Function) -> str | None:
    """The error in a cell that seems to define the function, but that Python cannot read."""
    heading = re.compile(rf"\b({'|'.join(function.names)})\s*\(")
    broken = (cell for cell in reversed(source.cells) if cell.error)
    return next((cell.error for cell in broken if heading.search(cell.text)), None)


def is_stub(node: ast.AST) -> bool:
    if not isinstance(node, ast.FunctionDef):
        return False
    match node.body[1:] if ast.get_docstring(node) is not None else node.body:
        case [ast.Raise(exc=ast.Name(id=name) | ast.Call(func=ast.Name(id=name)))]:
            return name == "NotImplementedError"
    return False


def _unwrapped(node: ast.AST) -> Iterator[ast.AST]:
    """The statement itself, or the statements inside an `if`, `try` or `with`."""
    if isinstance(node, ast.If | ast.Try | ast.ExceptHandler | ast.With):
        for child in ast.iter_child_nodes(node):
            yield from _unwrapped(child)
    else:
        yield node


def _defined_by(node: ast.AST, top: ast.stmt, function: Function) -> Iterator[Definition]:
    match node:
        case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) if name in function.names:
            yield Definition(top, name, False, is_stub(node), _fits(node.args, function))
        case ast.ClassDef(name=name) if name == LEETCODE_CLASS:
            for member in node.body:
                for method in _defined_by(member, top, function):
                    yield Definition(top, method.name, True, method.is_stub, method.fits)
        case ast.Assign(targets=[ast.Name(id=name)], value=value) if name in function.names:
            if isinstance(value, ast.Lambda):
                yield Definition(top, name, fits=_fits(value.args, function))
            elif _may_be_a_function(value, name):
                yield Definition(top, name)
        case ast.ImportFrom(names=aliases):
            for alias in aliases:
                if alias.asname in function.names and alias.name not in function.names:
                    yield Definition(top, alias.asname)


def _may_be_a_function(value: ast.expr, name: str) -> bool:
    """Tell `distances = bfs` and `distances = cache(distances)` from `distances = {}`."""
    mentioned = set(re.findall(r"(?:id|attr)='(\w+)'", ast.dump(value)))
    return isinstance(value, ast.Name) or bool(mentioned & {name, LEETCODE_CLASS, "partial"})


def _fits(arguments: ast.arguments, function: Function) -> bool:
    names = [argument.arg for argument in arguments.posonlyargs + arguments.args]
    most = len(names) - (names[:1] in (["self"], ["cls"]))
    fewest = most - len(arguments.defaults)
    return fewest <= function.arguments and (most >= function.arguments or bool(arguments.vararg))
