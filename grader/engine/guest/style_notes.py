"""Advice that costs no marks, from reading the code."""

import ast
from collections.abc import Iterator
from typing import Any

from .outline import UNREADABLE, parse
from .structure import global_names, structure


def study(label: str, text: str) -> dict[str, Any]:
    """The code without its comments, the notes on it, and its structure."""
    try:
        statements = parse(label, text)
        nodes = [node for statement in statements for node in ast.walk(statement)]
        codes = list(map(ast.unparse, statements))
        return {
            "code": "\n".join(codes),
            "notes": list(_notes(nodes)),
            "globals": [[code, *global_names(code)] for code in codes],
            **structure(nodes),
        }
    except UNREADABLE:
        return {"code": text, "notes": []}


def _notes(nodes: list[ast.AST]) -> Iterator[str]:
    in_a_while = (inner for n in nodes if isinstance(n, ast.While) for inner in ast.walk(n))
    if any(map(_pops_from_the_front, in_a_while)):
        yield (
            "pop(0) shifts the whole list along, so it slows down as a queue grows. "
            "collections.deque has popleft(), which does not."
        )
    queues = {name for node in nodes for name, value in _assigned(node) if _is_a_deque(value)}
    methods = (node for node in nodes if isinstance(node, ast.Attribute))
    growing = {ast.unparse(m.value) for m in methods if m.attr.startswith(("append", "extend"))}
    for name in sorted(queues & growing & {_searched(node) for node in nodes}):
        yield (
            f"`in {name}` reads through the whole queue, which is too slow on the largest inputs. "
            "Keep what has been queued in a set too, and ask that."
        )


def _pops_from_the_front(node: ast.AST) -> bool:
    match node:
        case ast.Call(func=ast.Attribute(attr="pop"), args=[ast.Constant(value=0)]):
            return True
    return False


def _assigned(node: ast.AST) -> list[tuple[str, ast.expr]]:
    match node:
        case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
            return list(zip(map(ast.unparse, targets), values))
        case ast.Assign(targets=[target], value=value):
            return [(ast.unparse(target), value)]
    return []


def _is_a_deque(value: ast.expr) -> bool:
    return isinstance(value, ast.Call) and ast.unparse(value.func).endswith("deque")


def _searched(node: ast.AST) -> str | None:
    match node:
        case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[ast.Name(id=name)]):
            return name
    return None
