"""A digest of each function that leaves out names, comments, docstrings and annotations."""

import ast
import builtins
import hashlib
from collections.abc import Iterator

_SMALLEST = 40  # Nodes. Anything smaller is alike by chance.
_LEFT_OUT = ("annotation", "returns", "type_comment", "ctx", "kind")


def shapes(statements: list[ast.stmt]) -> dict[str, str]:
    """By name. A function's digest covers the helpers and constants that it uses."""
    defined: dict[str, ast.AST] = {}
    for node in statements:
        for member in [node, *node.body] if isinstance(node, ast.ClassDef) else [node]:
            if isinstance(member, ast.FunctionDef | ast.ClassDef):
                defined[member.name] = member
            elif isinstance(member, ast.Assign) and isinstance(member.targets[0], ast.Name):
                defined[member.targets[0].id] = member.value
    functions = [name for name, node in defined.items() if isinstance(node, ast.FunctionDef)]
    found = {name: _tokens_with_helpers(name, defined) for name in functions[-40:]}
    return {
        name: hashlib.sha256(" ".join(tokens).encode(errors="replace")).hexdigest()[:16]
        for name, tokens in found.items()
        if len(tokens) >= _SMALLEST
    }


def _tokens_with_helpers(name: str, defined: dict[str, ast.AST]) -> list[str]:
    names, tokens = [name], list[str]()
    for used in names:  # It grows as more are met.
        tokens += _tokens(defined[used], names, defined) if used in defined else ()
    return tokens


def _tokens(node: object, names: list[str], defined: dict[str, ast.AST]) -> Iterator[str]:
    match node:
        case ast.Expr(ast.Constant(str())):
            pass
        case ast.AnnAssign(target=target, value=ast.AST() as value):
            yield from _tokens(ast.Assign([target], value), names, defined)
        case ast.Constant(value=value):
            yield hex(value) if type(value) is int else repr(value)
        case ast.Attribute(value=owner, attr=name) if name not in defined:
            yield from ("." + name, *_tokens(owner, names, defined))
        case ast.AST():
            yield type(node).__name__
            for field, child in ast.iter_fields(node):
                yield from () if field in _LEFT_OUT else _tokens(child, names, defined)
        case list():
            yield from (token for item in node for token in _tokens(item, names, defined))
            yield ";"
        case str() if hasattr(builtins, node) and node not in defined:
            yield node
        case str():
            names += [] if node in names else [node]
            yield str(names.index(node))
