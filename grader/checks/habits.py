"""Advice that costs no marks, from reading the code."""

import ast
from collections.abc import Iterator

from grader.submission.source import Source


def habits(source: Source) -> Iterator[str]:
    nodes = [node for statement in source.statements for node in ast.walk(statement)]
    if any(map(_pops_from_the_front, nodes)):
        yield (
            "pop(0) shifts the whole list along, so it slows down as a queue grows. "
            "collections.deque has popleft(), which does not."
        )
    for function in (node for node in nodes if isinstance(node, ast.FunctionDef)):
        for name in _rebuilt_in_a_loop(function):
            yield (
                f"set({name}) is built again on every turn of a loop. On the largest dictionaries "
                "that is too slow: build it once, before the loop."
            )


def _pops_from_the_front(node: ast.AST) -> bool:
    match node:
        case ast.Call(func=ast.Attribute(attr="pop"), args=[ast.Constant(value=0)]):
            return True
    return False


def _rebuilt_in_a_loop(function: ast.FunctionDef) -> Iterator[str]:
    parameters = {argument.arg for argument in function.args.args}
    for loop in (node for node in ast.walk(function) if isinstance(node, ast.While)):
        for node in ast.walk(loop):
            match node:
                case ast.Call(func=ast.Name(id="set"), args=[ast.Name(id=name)]):
                    yield from {name} & parameters
