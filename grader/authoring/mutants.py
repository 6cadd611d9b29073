"""Small mechanical changes to a program. A check must notice each one that alters an answer."""

import ast
import copy
from collections.abc import Iterator
from typing import NamedTuple

from grader.engine.guest.changes import replacements


class Mutant(NamedTuple):
    change: str
    code: str


def mutants(code: str) -> Iterator[Mutant]:
    tree = ast.parse(code)
    for index, node in enumerate(ast.walk(tree)):
        for replacement in replacements(node):
            mutated = copy.deepcopy(tree)
            target = list(ast.walk(mutated))[index]
            ast.fix_missing_locations(_Swap(target, replacement).visit(mutated))
            change = f"line {vars(node)['lineno']}: {_head(node)} → {_head(replacement)}"
            yield Mutant(change, ast.unparse(mutated))


def _head(node: ast.AST) -> str:
    return ast.unparse(node).partition("\n")[0]


class _Swap(ast.NodeTransformer):
    def __init__(self, old: ast.AST, new: ast.AST) -> None:
        self._old, self._new = old, new

    def visit(self, node: ast.AST) -> ast.AST:
        return self._new if node is self._old else self.generic_visit(node)
