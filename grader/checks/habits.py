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


def _pops_from_the_front(node: ast.AST) -> bool:
    match node:
        case ast.Call(func=ast.Attribute(attr="pop"), args=[ast.Constant(value=0)]):
            return True
    return False
