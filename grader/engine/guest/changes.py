"""Small changes to a program: for a quiz to ask about, and for the checks to be tested on."""

import ast
import copy
import io
import tokenize
from collections.abc import Iterator
from typing import Any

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
_PARTS = {
    "always leaves out its first item": ast.Slice(ast.Constant(1)),
    "always leaves out its last item": ast.Slice(None, ast.Constant(-1)),
    "always takes only its first two items": ast.Slice(None, ast.Constant(2)),
    "always takes only its last two items": ast.Slice(ast.Constant(-2)),
}
_ORDINALS = "first", "second", "third", "fourth"
_DROPPABLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.If, ast.Return, ast.Continue, ast.Break)


def study(text: str) -> dict[str, Any]:
    """Find each change to one line of a function, and the parts of the file that a quiz shows.

    A change is the line's number, its new text, and perhaps words for it that do not quote it.
    """
    tree, lines = ast.parse(text), _without_comments(text)
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    walked = (node for f in functions for part in f.body for node in ast.walk(part))
    nodes: list[Any] = list(dict.fromkeys(walked))  # An inner function's are walked twice.
    changed = {
        (node.lineno, _edited(lines[node.lineno - 1], node, other)): ""
        for node in nodes
        if hasattr(node, "lineno") and node.lineno == node.end_lineno
        for other in (*replacements(node), *_of_the_search(node))
    }
    changed |= dict(_of_the_loops(nodes, lines))
    texts = (node for node in ast.walk(tree) if isinstance(node, ast.Expr))
    prose = [node for node in texts if isinstance(node.value, ast.Constant)]
    changes = [(*change, words) for change, words in changed.items()]
    asides = [*prose, *_trial_runs(tree, functions)]
    spans = {"functions": list(map(_span, functions)), "asides": list(map(_span, asides))}
    return {"changes": changes, "lines": lines, **spans}


def _without_comments(text: str) -> list[str]:
    lines = text.split("\n")
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        if token.type == tokenize.COMMENT:
            number, column = token.start
            lines[number - 1] = lines[number - 1][:column]
    return [line.rstrip() for line in lines]


def _trial_runs(tree: ast.Module, functions: list[ast.FunctionDef]) -> Iterator[ast.stmt]:
    """Find the statements at a file's foot that set nothing which its functions need."""

    def names(node: ast.AST, *uses: type[ast.expr_context]) -> set[str]:
        return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, uses)}

    def own(function: ast.AST) -> set[str]:
        return names(function, ast.Store) | {
            a.arg for a in ast.walk(function) if isinstance(a, ast.arg)
        }

    headings = [s for s in tree.body if isinstance(s, ast.FunctionDef | ast.ClassDef)]
    needed = {name for one in headings for name in names(one, ast.Load) - own(one)}
    for statement in reversed(tree.body if functions else []):
        if statement in headings[:1]:
            return
        parts = (
            n.value for n in ast.walk(statement) if isinstance(n, ast.Attribute | ast.Subscript)
        )
        changed = names(statement, ast.Store) | {p.id for p in parts if isinstance(p, ast.Name)}
        if changed & needed:
            needed |= names(statement, ast.Load)
        elif not (statement in headings or isinstance(statement, ast.Import | ast.ImportFrom)):
            yield statement


def _of_the_loops(nodes: list[Any], lines: list[str]) -> Iterator[tuple[tuple[int, str], str]]:
    sources = [node.iter for node in nodes if isinstance(node, ast.For | ast.comprehension)]
    for source in (one for one in sources if one.lineno == one.end_lineno):
        columns = sorted(other.col_offset for other in sources if other.lineno == source.lineno)
        names = [f"{nth} `for` from the left" for nth in _ORDINALS] if columns[1:] else ["`for`"]
        for name in names[columns.index(source.col_offset) :][:1]:
            for words, part in _PARTS.items():
                line = _edited(lines[source.lineno - 1], source, ast.Subscript(source, part))
                yield (source.lineno, line), f"the {name} on {{}} {words}"
    for loop in (node for node in nodes if isinstance(node, ast.For)):
        for last in (block.body[-1] for block in ast.walk(loop) if isinstance(block, ast.If)):
            line = lines[last.lineno - 1]
            if isinstance(last, ast.Expr | ast.Assign) and line.strip() == _source(line, last):
                yield (last.lineno, f"{line}; break"), "a `break` is put under {}, in line with it"


def _source(line: str, node: ast.stmt) -> str:
    is_whole = node.lineno == node.end_lineno
    return line.encode()[node.col_offset : node.end_col_offset].decode() if is_whole else ""


def _span(node: ast.stmt) -> tuple[int, int]:
    return node.lineno, node.end_lineno or node.lineno


def _edited(line: str, node: Any, other: ast.AST) -> str:
    data = line.encode()  # Columns count bytes.
    return (
        data[: node.col_offset].decode() + ast.unparse(other) + data[node.end_col_offset :].decode()
    )


def _of_the_search(node: ast.AST) -> Iterator[ast.AST]:
    """Changes to the order of a search, or to how much of it there is."""
    match node:
        case ast.Call(func=ast.Attribute(attr="pop"), args=[ast.Constant(0)]):
            yield altered(node, args=[])
        case ast.Continue():
            yield ast.Break()


def replacements(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.Expr(value=ast.Constant()):
            return  # A docstring.
        case ast.Assign(targets=[ast.Name(id=name)]) if name.istitle():
            return  # A type alias.
        case ast.Constant(value=int(number)):
            yield from (ast.Constant(number + 1), ast.Constant(number - 1))
        case ast.Attribute(attr="popleft"):
            yield altered(node, attr="pop")
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            yield operand
        case ast.Compare(ops=ops):
            for i, op in enumerate(ops):
                for other in _OPERATORS.get(type(op), []):
                    yield altered(node, ops=[*ops[:i], other(), *ops[i + 1 :]])
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op):
            yield from (altered(node, op=other()) for other in _OPERATORS.get(type(op), []))
    if isinstance(node, ast.BoolOp):
        yield from node.values
    if isinstance(node, _DROPPABLE):
        yield ast.Pass()


def altered(node: ast.AST, **fields: object) -> Any:
    """A copy of the node, with other values in these fields."""
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed
