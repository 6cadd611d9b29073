"""Runs code so that a quiz can be sure of it: statements are counted, and sets have no order.

A line tracer would not do, since what it reports differs between versions of Python. So the code
is compiled with a call before and after each statement, and with its sets swapped for ones that
come out in an order of the host's choosing.
"""

import ast
import builtins
import random
import sys
from collections import Counter, deque
from collections.abc import Iterator
from typing import Any

from .tracing import Tracer

KEPT = 5  # The values after so many of a statement's first runs.
MAX_ITEMS = 8  # Of a collection that can be asked about.
_SIMPLE = (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr)

Site = tuple[str, int, int, str]  # A file, a line, a column, and "while", "inner" or "".


class Watcher(Tracer):
    """Holds what one call has done."""

    current: "Watcher"

    def __init__(self, labels: list[str], order: int = 0) -> None:
        Watcher.current = self
        self.order, self.shuffler = order, random.Random(order)
        self.counts: Counter[Site] = Counter()
        self.seen: dict[Site, list[Any]] = {}
        self.met_a_set = False
        random.seed(order + 1)

    def given(self, args: list[Any]) -> list[Any]:
        return list(map(_without_order, args))

    def report(self) -> object:
        counts = [[*site, count] for site, count in self.counts.items()]
        seen = [[*site[:2], moments] for site, moments in self.seen.items()]
        return {"counts": counts, "seen": seen, "met_a_set": self.met_a_set}


def _shuffled(items: list[Any]) -> Iterator[Any]:
    watcher = Watcher.current
    watcher.met_a_set |= len(items) > 1
    if watcher.order > 1:
        watcher.shuffler.shuffle(items)
    return reversed(items) if watcher.order == 1 else iter(items)


class _Set(set[Any]):
    def __iter__(self) -> Iterator[Any]:
        return _shuffled(list(set.__iter__(self)))

    def pop(self) -> Any:
        for item in self:
            self.remove(item)
            return item
        raise KeyError("pop from an empty set")


class _FrozenSet(frozenset[Any]):
    def __iter__(self) -> Iterator[Any]:
        return _shuffled(list(frozenset.__iter__(self)))


def _without_order(value: Any) -> Any:
    if value is set:
        return _Set
    kind = type(value)
    return _Set(value) if kind is set else _FrozenSet(value) if kind is frozenset else value


def _begins(site: Site) -> bool:
    Watcher.current.counts[site] += 1
    return True


def _has_run(site: Site, names: tuple[str, ...]) -> None:
    watcher = Watcher.current
    if len(moments := watcher.seen.setdefault(site, [])) < KEPT:
        frame = sys._getframe(1)
        variables = {**frame.f_globals, **frame.f_locals}
        texts = {name: _text(name, variables) for name in (*names, *frame.f_locals)}
        moments.append([watcher.counts.total(), {n: text for n, text in texts.items() if text}])


def _text(name: str, variables: dict[str, Any]) -> str:
    """A variable as a literal, or nothing if it is large or is no plain data."""
    first, *parts = name.split(".")
    try:
        value = variables[first]
        for part in parts:
            value = vars(value)[part]
        return repr(_plain(value))
    except (KeyError, TypeError, ValueError, RecursionError):
        return ""


def _plain(value: Any) -> Any:
    if value is None or type(value) in (str, int, bool):
        return value
    if not isinstance(value, set | dict | list | deque | tuple) or len(value) > MAX_ITEMS:
        raise ValueError
    if isinstance(value, set):
        return set(map(_plain, set.__iter__(value)))
    if isinstance(value, dict):
        return {_plain(key): _plain(item) for key, item in value.items()}
    return (tuple if isinstance(value, tuple) else list)(map(_plain, value))


class Watched(ast.NodeTransformer):
    """Puts the calls into one file's code."""

    def __init__(self, label: str, text: str) -> None:
        self._label, self._lines, self._depth = label, text.split("\n"), 0

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.pattern | ast.arg):  # These may hold no call.
            return node
        is_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        after = self._after(node)
        self._depth += is_function
        self.generic_visit(node)
        self._depth -= is_function
        if isinstance(node, ast.Call | ast.BinOp | ast.Set | ast.SetComp) or _is_the_name_set(node):
            return ast.copy_location(_call("__unordered__", node), node)
        if isinstance(node, ast.comprehension) and self._depth:
            node.ifs.insert(0, self._counting(node.target, "inner"))
        if not (isinstance(node, ast.stmt) and self._depth) or _is_only_text(node):
            return node
        if isinstance(node, ast.While | ast.For):
            kind = "while" if isinstance(node, ast.While) else ""
            node.body.insert(0, ast.Expr(self._counting(node, kind)))
            return node
        return [ast.Expr(self._counting(node, "")), node, *after]

    def _counting(self, node: Any, kind: str) -> ast.Call:
        site: Any = self._label, node.lineno, node.col_offset, kind
        return _call("__begins__", ast.Constant(site))

    def _after(self, node: Any) -> list[ast.stmt]:
        """Only a statement that has a line to itself can be named by that line."""
        if not (isinstance(node, _SIMPLE) and self._depth) or node.lineno != node.end_lineno:
            return []
        line = self._lines[node.lineno - 1].encode()
        rest = line[node.end_col_offset :].strip()
        if line[: node.col_offset].strip() or rest[:1] not in (b"", b"#"):
            return []
        inner = (n.target for n in ast.walk(node) if isinstance(n, ast.comprehension))
        hidden = {ast.unparse(name) for target in inner for name in ast.walk(target)}
        named = (n for n in ast.walk(node) if isinstance(n, ast.Name | ast.Attribute))
        names: Any = tuple(
            name for name in dict.fromkeys(map(ast.unparse, named)) if name not in hidden
        )
        site: Any = self._label, node.lineno, node.col_offset, ""
        return [ast.Expr(_call("__has_run__", ast.Constant(site), ast.Constant(names)))]


def _call(name: str, *args: Any) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), list(args), [])


def _is_the_name_set(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and node.id == "set" and isinstance(node.ctx, ast.Load)


def _is_only_text(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def install() -> None:
    Watcher([])  # For top-level code.
    vars(builtins).update(__unordered__=_without_order, __begins__=_begins, __has_run__=_has_run)
