"""Reads a file or a cell without running it. It is done here so that every host reads alike."""

import __future__

import ast
import marshal
import re
import sys
import warnings
from collections.abc import Callable, Iterator
from typing import Any

from .harmless import fit_capacities

LEETCODE_CLASS = "Solution"
UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_DEFINING = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
_IMPORTED_BY_NAME = re.compile(r"""(?:import_module|__import__)\(["']([\w.]+)""")


def parse(label: str, text: str) -> list[ast.stmt]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        tree = ast.parse(text, label)
    if "get_ipython" in text:
        _WithoutMagics().visit(tree)
    statements = [part for node in tree.body for part in _out_of_main(node, tree.body)]
    return [part for statement in statements for part in _one_import_each(statement)]


def _out_of_main(node: ast.stmt, others: list[ast.stmt]) -> list[ast.stmt]:
    """An answer may be defined under `if __name__ == "__main__":`. It then hides nothing else."""
    match node:
        case ast.If(test=ast.Compare(left=ast.Name(id="__name__"), ops=[ast.Eq()]), body=body):
            taken = set().union(*(_bound(other) for other in others if not _is_stub(other)))
            new = [part for part in body if _only_defines(part) and not _bound(part) & taken]
            defining = (ast.FunctionDef, ast.ClassDef)
            last = max((i for i, part in enumerate(new) if isinstance(part, defining)), default=-1)
            return [*new[: last + 1], *node.orelse]
    return [node]


def _bound(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    targets = getattr(node, "targets", ())
    names = {n.id for target in targets for n in ast.walk(target) if isinstance(n, ast.Name)}
    imported = node.names if isinstance(node, ast.ImportFrom) else ()
    return names | {alias.asname or alias.name for alias in imported}


def outline(label: str, text: str) -> dict[str, Any]:
    try:
        statements = parse(label, text)
        return {
            "statements": list(map(_summary, statements)),
            "imports": sorted({*_imports(statements), *_IMPORTED_BY_NAME.findall(text)}),
        }
    except SyntaxError as error:
        return {"error": [type(error).__name__, error.lineno or 1, error.msg]}
    except UNREADABLE:
        return {"error": None}


def compiled(
    label: str, text: str, change: Callable[[ast.AST], Any] | None = None
) -> list[list[str]]:
    """For each top-level statement: its marshalled code, or else why it has none."""
    statements = to_compile(label, text)
    if change:
        statements = [ast.fix_missing_locations(change(statement)) for statement in statements]
    return [compiled_statement(statement, label) for statement in statements]


def to_compile(label: str, text: str) -> list[ast.stmt]:
    statements = parse(label, text)
    if sys.maxsize < 2**32 and ("deque" in text or "lru_cache" in text):
        for statement in statements:
            fit_capacities(statement)
    return statements


def compiled_statement(statement: ast.stmt, label: str) -> list[str]:
    # Annotations are not evaluated, so one that names an unimported type does no harm.
    flags = __future__.annotations.compiler_flag
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            code = compile(ast.Module([statement], []), label, "exec", flags, True)
        return [marshal.dumps(code).decode("latin-1"), ""]
    except UNREADABLE as error:
        return ["", f"raised {type(error).__name__}: {error}"]


def _one_import_each(statement: ast.stmt) -> list[ast.stmt]:
    """So that in `import resource, sys`, the first cannot take the second down with it."""
    if isinstance(statement, ast.Import):
        return [ast.copy_location(ast.Import([name]), statement) for name in statement.names]
    return [statement]


def _summary(node: ast.stmt) -> dict[str, Any]:
    return {
        "line": node.lineno,
        "heading": node.name if isinstance(node, ast.FunctionDef | ast.ClassDef) else "",
        "is_stub": _is_stub(node),
        "only_defines": _only_defines(node),
        "definitions": [found for inner in _unwrapped(node) for found in _definitions(inner)],
        "imports": [*_imports([node])] if isinstance(node, ast.Import | ast.ImportFrom) else [],
    }


def _is_stub(node: ast.AST) -> bool:
    match node:
        case ast.FunctionDef(
            body=[ast.Expr(ast.Constant(str())), ast.Raise(exc)] | [ast.Raise(exc)]
        ):
            raised = exc.func if isinstance(exc, ast.Call) else exc
            return isinstance(raised, ast.Name) and raised.id == "NotImplementedError"
    return False


def _only_defines(node: ast.stmt) -> bool:
    if isinstance(node, ast.Assign | ast.AnnAssign):
        called = (n.func for n in ast.walk(node) if isinstance(n, ast.Call))
        return all(isinstance(f, ast.Name) and f.id in ("set", "list", "dict") for f in called)
    return isinstance(node, _DEFINING) or type(node).__name__ == "TypeAlias"


def _unwrapped(node: ast.AST) -> Iterator[ast.AST]:
    """The statement itself, or the statements inside an `if`, `try` or `with`."""
    waiting = [node]
    while waiting:
        if isinstance(node := waiting.pop(), ast.If | ast.Try | ast.ExceptHandler | ast.With):
            waiting += reversed(list(ast.iter_child_nodes(node)))
        else:
            yield node


def _definitions(node: ast.AST) -> Iterator[dict[str, Any]]:
    match node:
        case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
            yield {"name": name, "is_stub": _is_stub(node), **_takes(node.args)}
        case ast.ClassDef(name=name) if name == LEETCODE_CLASS:
            yield from (
                d | {"is_method": True} for member in node.body for d in _definitions(member)
            )
        case ast.ClassDef(name=name, body=members):
            yield {"name": name, "is_class": True, "unwritten": sum(map(_is_stub, members))}
        case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda(args=arguments)):
            yield {"name": name, **_takes(arguments)}
        case ast.Assign(targets=[ast.Name(id=name)], value=value) if _may_be_a_function(
            value, name
        ):
            yield {"name": name}
        case ast.ImportFrom(names=aliases):
            yield from ({"name": a.asname, "imported_as": a.name} for a in aliases if a.asname)


def _may_be_a_function(value: ast.expr, name: str) -> bool:
    """Tell `distances = bfs` and `distances = cache(distances)` from `distances = {}`."""
    mentioned = {vars(node).get("id") or vars(node).get("attr") for node in ast.walk(value)}
    return isinstance(value, ast.Name) or bool(mentioned & {name, LEETCODE_CLASS, "partial"})


def _takes(arguments: ast.arguments) -> dict[str, int]:
    names = [argument.arg for argument in arguments.posonlyargs + arguments.args]
    most = len(names) - (names[:1] in (["self"], ["cls"]))
    return {"fewest": most - len(arguments.defaults)} | ({} if arguments.vararg else {"most": most})


def _imports(statements: list[ast.stmt]) -> Iterator[str]:
    waiting: list[Any] = list(statements)
    for node in waiting:
        for part in ("body", "orelse", "finalbody", "handlers", "cases"):
            waiting += getattr(node, part, ())
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from filter(None, [node.module])
            if node.module not in sys.stdlib_module_names:
                # In `from folder import name`, the name may be a file too.
                prefix = f"{node.module}." if node.module else ""
                yield from (prefix + alias.name for alias in node.names)


class _WithoutMagics(ast.NodeTransformer):
    """IPython turns `%x` and `!x` into calls on get_ipython(). This turns those into `pass`."""

    def visit(self, node: ast.AST) -> Any:
        match node.value if isinstance(node, ast.Expr | ast.Assign) else None:
            case ast.Call(func=ast.Attribute(value=ast.Call(func=ast.Name(id="get_ipython")))):
                return ast.copy_location(ast.Pass(), node)
        return self.generic_visit(node)
