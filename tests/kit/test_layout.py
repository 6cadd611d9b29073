"""Imports point one way only, even those inside functions or for type checking."""

import ast
from graphlib import TopologicalSorter

import pytest

from grader.course import PACKAGE


def name_of(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
        ".__init__"
    )


MODULES = {name_of(path): path for path in PACKAGE.rglob("*.py")}


def imported_by(module):
    for node in ast.walk(ast.parse(MODULES[module].read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module in MODULES:
            inner = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else node.module for name in inner)


@pytest.mark.parametrize("depth", [2, 9], ids=["packages", "modules"])
def test_no_import_cycle(depth):
    graph = {}
    for module in MODULES:
        own, *others = (".".join(n.split(".")[:depth]) for n in (module, *imported_by(module)))
        graph.setdefault(own, set()).update(set(others) - {own})
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph) > 15
