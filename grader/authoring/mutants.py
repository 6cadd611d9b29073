"""Small mechanical changes to a program. A check must notice each one that alters an answer."""

import ast
import copy
from collections.abc import Iterator
from typing import NamedTuple

_OPERATORS: dict[type[ast.AST], list[type[ast.AST]]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.Mod: [ast.FloorDiv],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt],
    ast.Lt: [ast.LtE, ast.GtE],
    ast.LtE: [ast.Lt, ast.Gt],
    ast.Gt: [ast.GtE, ast.LtE],
    ast.GtE: [ast.Gt, ast.Lt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
_DROPPABLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.If, ast.Return, ast.Continue, ast.Break)


class Mutant(NamedTuple):
    change: str
    code: str


def mutants(code: str) -> Iterator[Mutant]:
    tree = ast.parse(code)
    for index, node in enumerate(ast.walk(tree)):
        for replacement in _replacements(node):
            mutated = copy.deepcopy(tree)
            target = list(ast.walk(mutated))[index]
            ast.fix_missing_locations(_Swap(target, replacement).visit(mutated))
            change = f"line {vars(node)['lineno']}: {_head(node)} → {_head(replacement)}"
            yield Mutant(change, ast.unparse(mutated))


def _replacements(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.Expr(value=ast.Constant()):
            return  # A docstring.
        case ast.Assign(targets=[ast.Name(id=name)]) if name.istitle():
            return  # A type alias.
        case ast.Constant(value=int(number)):
            yield from (ast.Constant(number + 1), ast.Constant(number - 1))
        case ast.Attribute(attr="popleft"):
            yield _with(node, attr="pop")
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            yield operand
        case ast.Compare(ops=ops):
            for i, op in enumerate(ops):
                for other in _OPERATORS.get(type(op), []):
                    yield _with(node, ops=[*ops[:i], other(), *ops[i + 1 :]])
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op):
            yield from (_with(node, op=other()) for other in _OPERATORS.get(type(op), []))
    if isinstance(node, ast.BoolOp):
        yield from node.values
    if isinstance(node, _DROPPABLE):
        yield ast.Pass()


def _with(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _head(node: ast.AST) -> str:
    return ast.unparse(node).partition("\n")[0]


class _Swap(ast.NodeTransformer):
    def __init__(self, old: ast.AST, new: ast.AST) -> None:
        self._old, self._new = old, new

    def visit(self, node: ast.AST) -> ast.AST:
        return self._new if node is self._old else self.generic_visit(node)
