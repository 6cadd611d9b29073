"""Small edits that might undo a slip: each changes one expression, or moves one statement."""

import ast
import builtins
import sys
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any, NamedTuple

from .changes import altered, replacements
from .outline import compiled_statement, to_compile

_TWINS = """append add extend update put push | remove discard pop | get setdefault | any all
    | min max | keys values items | ascii_lowercase ascii_uppercase | set list"""
_MODULES = "collections", "heapq", "itertools", "functools", "string", "math", "queue", "copy"
# Each takes the place of an expression, which stands at the X.
_OF_A_NAME = "X.copy()", "[X]", "X + 1", "X - 1", "X[-1]", "X[0]", "tuple(X)"
_OF_A_RESULT = "X + 1", "X - 1", "list(X)", "X[::-1]", "''.join(X)"
_NOTHINGS = "0", "-1", "[]", "None", "False", "True"


class Edit(NamedTuple):
    """It gives one field of one node another value."""

    rarity: int  # The likelier kinds of slip are tried first.
    line: int
    words: str  # Completes "It passes if, on line 3, ...". Empty for an expression.
    owner: Any
    field: str
    value: Any
    change: tuple[ast.AST, ast.AST] | None = None


def compiled_edits(label: str, text: str, ran: list[int], suspect: int, most: int) -> list[Any]:
    """The likeliest edits to the statements that ran, and to the constants beside them.

    Each is its line, words for it, the number of its top-level statement, and that one's new code.
    """
    statements = to_compile(label, text)
    # An import from a module of any other name may be the misspelt one.
    sound = (s for s in statements if getattr(s, "module", "sys") in sys.stdlib_module_names)
    known = {name for statement in sound for name in _names_set_in(statement)}
    found = [
        (edit, number)
        for number, top in enumerate(statements)
        if isinstance(top, ast.Assign | ast.AnnAssign)
        or any(top.lineno <= line <= (top.end_lineno or 0) for line in ran)
        for edit in _edits(top, known)
    ]
    found.sort(key=lambda pair: (pair[0].rarity >= 0, pair[0].line != suspect, pair[0].rarity))
    return [_compiled(edit, number, statements[number], label) for edit, number in found[:most]]


def _compiled(edit: Edit, number: int, top: ast.stmt, label: str) -> list[Any]:
    before = getattr(edit.owner, edit.field)
    setattr(edit.owner, edit.field, edit.value)
    code = compiled_statement(top, label)[0]
    setattr(edit.owner, edit.field, before)
    old, new = map(ast.unparse, edit.change) if edit.change else ("", "")
    return [edit.line, edit.words or f"`{old}` becomes `{new}`", number, code]


def _edits(top: ast.stmt, known: set[str]) -> Iterator[Edit]:
    own = _names_set_in(top)
    for owner in _code_in(top):
        for field, value in ast.iter_fields(owner):
            if field in ("body", "orelse") and isinstance(value, list):
                for line, words, block in _moved(value):
                    yield Edit(0, line, words, owner, field, block)
            for i, node in enumerate(value if isinstance(value, list) else [value]):
                if field in ("annotation", "returns") or _sets_the_order(owner, field):
                    continue
                for rarity, other in _others(node, owner, own, known):
                    ast.fix_missing_locations(ast.copy_location(other, node))
                    new = [*value[:i], other, *value[i + 1 :]] if value is not node else other
                    yield Edit(rarity, node.lineno, "", owner, field, new, (node, other))
    if isinstance(top, ast.FunctionDef | ast.ClassDef):
        yield from _imports(top, known)
    if isinstance(top, ast.FunctionDef) and not isinstance(last := top.body[-1], ast.Return):
        for name in own[1:]:
            added = ast.fix_missing_locations(ast.copy_location(ast.Return(ast.Name(name)), last))
            words = f"`return {name}` is put after it"
            yield Edit(2, last.end_lineno or 0, words, top, "body", [*top.body, added])


def _code_in(node: ast.AST) -> Iterator[ast.AST]:
    """Annotations are never evaluated, so no slip is in one."""
    yield node
    skipped = getattr(node, "annotation", None), getattr(node, "returns", None)
    for child in ast.iter_child_nodes(node):
        if child not in skipped:
            yield from _code_in(child)


def _sets_the_order(owner: Any, field: str) -> bool:
    """Which end of a queue is used is the idea itself, and no slip."""
    return field == "args" and getattr(getattr(owner, "func", None), "attr", "") == "pop"


def _names_set_in(top: ast.stmt) -> list[str]:
    names = []
    for node in ast.walk(top):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                names.append(name)
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                names.append(name)
            case ast.alias(name=name, asname=other):
                names.append(other or name)
    return list(dict.fromkeys(names))


def _imports(top: Any, known: set[str]) -> Iterator[Edit]:
    """An import of each standard name that the statement uses, and that nothing defines."""
    used = [node for node in _code_in(top) if isinstance(node, ast.Name)]
    lines = []
    for name in dict.fromkeys(node.id for node in used if node.id not in known):
        homes = [module for module in _MODULES if hasattr(__import__(module), name)]
        if name in sys.stdlib_module_names or homes and not hasattr(builtins, name):
            is_a_module = name in sys.stdlib_module_names
            source = f"import {name}" if is_a_module else f"from {homes[0]} import {name}"
            lines += [f"global {name}", source]
    if lines:
        added = [ast.copy_location(line, top) for line in ast.parse("\n".join(lines)).body]
        words = f"`{'; '.join(lines[1::2])}` is put first"
        yield Edit(-1, top.lineno, words, top, "body", [*added, *top.body])


def _moved(block: list[Any]) -> Iterator[tuple[int, str, list[Any]]]:
    """The block with one statement indented, dedented, moved or left out."""
    for i, node in enumerate(block):
        before, after = block[:i], block[i + 1 :]
        if isinstance(node, ast.For | ast.While | ast.If):
            first, *rest = inner = node.body
            if rest and not node.orelse:
                out = [altered(node, body=inner[:-1]), inner[-1]]
                yield inner[-1].lineno, "the statement is indented less", [*before, *out, *after]
            if rest:
                out = [first, altered(node, body=rest)]
                yield first.lineno, "the statement comes before its block", [*before, *out, *after]
            if after:
                into = [altered(node, body=[*inner, after[0]]), *after[1:]]
                yield after[0].lineno, "the statement is indented more", [*before, *into]
            for j in (j for j in range(max(0, i - 2), i) if isinstance(block[j], ast.Assign)):
                into = [*before, altered(node, body=[block[j], *inner]), *after]
                yield block[j].lineno, f"the statement is repeated under line {node.lineno}", into
            for last in node.orelse[-1:]:
                out = [*before, altered(node, orelse=node.orelse[:-1]), last, *after]
                yield last.lineno, "the statement is taken out of its `else`", out
        if after:
            swapped = [*before, after[0], node, *after[1:]]
            yield node.lineno, "the statement changes places with the next", swapped
        if (before or after) and not hasattr(node, "body"):
            yield node.lineno, "the statement is left out", [*before, *after]


def _others(node: Any, owner: Any, own: list[str], known: set[str]) -> Iterator[tuple[int, Any]]:
    """What might have been meant in a node's place, each with its rarity."""
    if isinstance(node, ast.stmt):
        yield from ((1, other) for other in _other_statements(node))
    if not isinstance(node, ast.expr) or isinstance(getattr(node, "ctx", None), ast.Store):
        return
    is_called = getattr(owner, "func", None) is node
    if getattr(node, "attr", "") != "popleft":
        yield from ((1, other) for other in replacements(node))
    yield from ((1, other) for other in _other_expressions(node))
    if isinstance(owner, ast.Return):
        results = _NOTHINGS if isinstance(node, ast.Constant | ast.UnaryOp) else _OF_A_RESULT
        yield from ((2, _filled(form, node)) for form in results)
    elif isinstance(node, ast.Name | ast.Call | ast.Tuple) and not is_called:
        is_a_value = not isinstance(owner, ast.Attribute | ast.Expr)
        forms = _OF_A_NAME if isinstance(node, ast.Name) else _OF_A_NAME[1:4]
        yield from ((3, _filled(form, node)) for form in forms if is_a_value)
    if isinstance(node, ast.Name) and node.id not in known and not hasattr(builtins, node.id):
        yield from ((0, ast.Name(name)) for name in get_close_matches(node.id, known, 3, 0.3))
    elif isinstance(node, ast.Name) and node.id in own and not is_called:
        yield from ((4, ast.Name(name)) for name in own[1:] if name != node.id)


def _other_statements(node: ast.stmt) -> Iterator[ast.AST]:
    match node:
        case ast.Break() | ast.Continue():
            yield ast.Continue() if isinstance(node, ast.Break) else ast.Break()
        case ast.Return():
            yield ast.Continue()
        case ast.AugAssign(target=target, value=value):
            yield from (other for other in replacements(node) if not isinstance(other, ast.Pass))
            yield ast.Assign([target], value)
        case ast.Assign(targets=[ast.Name() as target], value=value):
            yield ast.AugAssign(target, ast.Add(), value)
            yield ast.AugAssign(target, ast.BitOr(), value)
            yield ast.Expr(value)
        case ast.Expr(value=ast.Compare(left=ast.Name(id=name), comparators=[value])):
            yield ast.Assign([ast.Name(name, ast.Store())], value)
        case ast.Expr(value=ast.Call(func=ast.Name()) as value):
            yield ast.Return(value)


def _other_expressions(node: ast.expr) -> Iterator[ast.AST]:
    match node:
        case ast.Constant(value=bool(truth)):
            yield ast.Constant(not truth)
        case ast.Constant(value=int(number)):
            yield from map(ast.Constant, {number + 2, number - 2, -number} - {number})
        case ast.Constant(value=str(text)) if text.isalpha():
            yield ast.Constant(text.swapcase())
        case ast.Attribute(attr=name):
            yield from (altered(node, attr=twin) for twin in _twins(name))
        case ast.Name(id=name) if hasattr(builtins, name):
            yield from (ast.Name(twin) for twin in _twins(name))
        case ast.BinOp(left=ast.List(elts=[row]), op=ast.Mult(), right=size):
            yield _filled("[X for _ in range(Y)]", row, size)
        case ast.BinOp(left=left, right=right):
            yield from (left, right)
        case ast.Compare(ops=[ast.Lt() | ast.Gt() as op]):
            yield altered(node, ops=[ast.Gt() if isinstance(op, ast.Lt) else ast.Lt()])
        case ast.Subscript(value=table, slice=key) if not isinstance(key, ast.Slice):
            yield _filled("X.get(Y, [])", table, key)
        case ast.Tuple(elts=items) | ast.List(elts=items) if len(items) < 4:
            yield from (item for item in items if not isinstance(item, ast.Starred))
            yield altered(node, elts=[*items[1::-1], *items[2:]])
        case ast.Call(func=ast.Attribute(value=value, attr="reverse" | "sort" as name)):
            yield _filled("X[::-1]" if name == "reverse" else "sorted(X)", value)
        case ast.Call(args=[first, second]):
            yield altered(node, args=[second, first])
            yield altered(node, args=[second])
            yield altered(node, args=[_filled("(X, Y)", first, second)])
        case ast.Call(args=[only]) if not isinstance(only, ast.Starred):
            yield only


def _twins(name: str) -> list[str]:
    groups = (group.split() for group in _TWINS.split("|"))
    return [twin for group in groups if name in group for twin in group if twin != name]


def _filled(form: str, *nodes: ast.AST) -> Any:
    """The expression that a form makes, with the nodes in the places of X and Y."""
    given = dict(zip("XY", nodes))

    class Filling(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> Any:
            return given.get(getattr(node, "id", "")) or self.generic_visit(node)

    return Filling().visit(ast.parse(form, mode="eval").body)
