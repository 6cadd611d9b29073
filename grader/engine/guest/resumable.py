"""Lets a thread stop in the middle of a function, although WebAssembly has only one stack.

Each function that may wait gets a twin: the same code as a generator, with `yield from` at each
call that may wait. Threads run the twins. Nothing else does.
"""

import ast
import builtins
import contextlib
from collections.abc import Callable, Generator, Iterator, Mapping
from functools import partial
from types import CodeType, FunctionType, MethodType
from typing import Any, NamedTuple

_TWINS: dict[tuple[str, int, str], CodeType] = {}
_WAITING = {"wait_until", "_target", "fn"}  # A thread's and a pool's task may be anything.
_CALL = "(yield from __finish__(__twin__(f)()))"


class Paused(NamedTuple):
    steps: Generator[Any, None, Any]


def learn(texts: Mapping[str, str]) -> None:
    """Make the twins for these files."""
    trees = {}
    for name, text in texts.items():
        with contextlib.suppress(SyntaxError, ValueError, RecursionError):
            trees[name] = ast.parse(text)
    nodes = [node for tree in trees.values() for node in ast.walk(tree)]
    functions = {node: _called_by(node) for node in nodes if isinstance(node, ast.FunctionDef)}
    while found := {f.name for f, called in functions.items() if called & _WAITING} - _WAITING:
        _WAITING.update(found)
    for function in (f for f, called in functions.items() if called & _WAITING):
        function.body = [_Pausing().visit(statement) for statement in function.body]
    changed = {f.name for f, called in functions.items() if called & _WAITING}
    for name, tree in trees.items():
        with contextlib.suppress(SyntaxError, ValueError, RecursionError):
            codes = _codes_in(compile(ast.fix_missing_locations(tree), name, "exec"))
            _TWINS.update({_key(code): code for code in codes if code.co_name in changed})


def twin(function: Any) -> Callable[..., Any]:
    """Calling this gives a `Paused`, if the function has a twin."""
    if type(function) is MethodType:
        return MethodType(twin(function.__func__), function.__self__)
    if type(function) is partial:
        return partial(twin(function.func), *function.args, **function.keywords)
    if type(function) is not FunctionType or function.__code__.co_flags & 0x20:  # A generator.
        return function  # type: ignore[no-any-return]
    if "twin" not in vars(function) or vars(function)["twin"][0] is not function:
        vars(function)["twin"] = function, _made(function)
    return vars(function)["twin"][1]  # type: ignore[no-any-return]


def finish(result: Any) -> Generator[Any, None, Any]:
    return (yield from result.steps) if type(result) is Paused else result


def _made(function: FunctionType) -> Callable[..., Any]:
    code = _TWINS.get(_key(function.__code__))
    if not code or not code.co_flags & 0x20:
        return function
    # The functions that it defines must stay ordinary ones.
    inner = {_key(c): c for c in _codes_in(function.__code__) if _key(c) in _TWINS}
    constants = [inner.get(_key(c), c) if type(c) is CodeType else c for c in code.co_consts]
    code = code.replace(co_consts=tuple(constants))
    made = FunctionType(
        code, function.__globals__, None, function.__defaults__, function.__closure__
    )
    made.__kwdefaults__ = function.__kwdefaults__
    return lambda *args, **options: Paused(made(*args, **options))


def _key(code: CodeType) -> tuple[str, int, str]:
    return code.co_filename, code.co_firstlineno, code.co_name


def _codes_in(code: CodeType) -> Iterator[CodeType]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from (inner, *_codes_in(inner))


def _name(node: ast.AST) -> str:
    match node:
        case ast.Attribute(value=ast.Constant()):
            return ""  # "".join is no thread's join.
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name
    return ""


def _called_by(function: ast.FunctionDef) -> set[str]:
    calls = (node for node in ast.walk(function) if isinstance(node, ast.Call))
    return {_name(c.args[0] if _name(c.func) == "iter" and c.args else c.func) for c in calls}


class _Pausing(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> Any:
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef() | ast.Lambda():
                return node
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                return node
            case ast.For(iter=ast.Call(func=ast.Name(id="iter"), args=[take, last])):
                loop: Any = ast.parse("while (__item__ := f()) != last: x = __item__").body[0]
                loop.test.left.value.func, loop.test.comparators = take, [last]
                loop.body[0].targets = [node.target]
                loop.body, loop.orelse = loop.body + node.body, node.orelse
                return self.generic_visit(loop)
            case ast.Call() if _name(node.func) in _WAITING:
                self.generic_visit(node)
                whole: Any = ast.parse(_CALL, mode="eval").body
                for part in ast.walk(whole):
                    ast.copy_location(part, node)
                call = whole.value.args[0]
                call.func.args, call.args, call.keywords = [node.func], node.args, node.keywords
                return whole
        return self.generic_visit(node)


vars(builtins).update(__twin__=twin, __finish__=finish)
