"""What a recording cannot see: where the loops are, and which names each line sets."""

import ast
import symtable
import warnings
from typing import Any

_LOOPS = (ast.For, ast.While)


def structure(nodes: list[ast.AST]) -> dict[str, Any]:
    loops = [node for node in nodes if isinstance(node, _LOOPS)]
    assigned = [target for n in nodes if isinstance(n, ast.Assign) for target in n.targets]
    assigned += [n.target for n in nodes if isinstance(n, ast.AnnAssign | ast.NamedExpr)]
    headers = [n.target for n in nodes if isinstance(n, ast.For | ast.comprehension)]
    return {
        "targets": [[t.lineno, _names(t), False] for t in assigned]
        + [[t.lineno, _names(t), True] for t in headers],
        "loops": [[loop.lineno, loop.end_lineno] for loop in loops],
        "hasty_returns": [[line, loop.lineno] for loop in loops for line in _sure_returns(loop)],
    }


def global_names(code: str) -> tuple[list[str], list[str]]:
    """The global names that a top-level statement sets, and those that its functions read."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            top = symtable.symtable(code, "", "exec")
    except SyntaxError:
        return [], []
    scopes = top.get_children()
    for scope in scopes:
        scopes += scope.get_children()
    given = [s for s in top.get_symbols() if s.is_assigned() or s.is_imported()]
    read = [s for scope in scopes for s in scope.get_symbols() if s.is_global()]
    return (
        [s.get_name() for s in given if not s.is_comp_iter()],  # type: ignore[attr-defined]
        sorted({s.get_name() for s in read}),
    )


def _names(target: ast.expr) -> list[str]:
    names = [n for n in ast.walk(target) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store]
    return [name.id for name in sorted(names, key=lambda name: name.col_offset)]


def _sure_returns(loop: ast.For | ast.While) -> list[int]:
    """The lines that end the loop in its first turn, if nothing can give it a second."""

    def last_returns(body: list[ast.stmt]) -> list[int]:
        match body[-1:]:
            case [ast.Return(lineno=line)]:
                return [line]
            case [ast.If(body=yes, orelse=no)] if last_returns(yes) and last_returns(no):
                return last_returns(yes) + last_returns(no)
        return []

    def goes_on(node: ast.AST) -> bool:
        inner = (child for child in ast.iter_child_nodes(node) if not isinstance(child, _LOOPS))
        return isinstance(node, ast.Continue) or any(map(goes_on, inner))

    return [] if goes_on(loop) else last_returns(loop.body)
