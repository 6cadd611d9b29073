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


def part_of(module, depth):
    """`compat` is no layer: each of its modules stands beside the one that it serves."""
    return module if module.startswith("grader.compat.") else ".".join(module.split(".")[:depth])


def test_the_checks_know_nothing_of_the_tutor():
    """So no change to a diagnosis can change what passes."""
    reached = [module for module in MODULES if module.startswith("grader.checks")]
    for module in reached:
        reached += set(imported_by(module)) - set(reached)
    assert "grader.engine.runner" in reached
    assert not [module for module in reached if module.startswith("grader.tutor")]


@pytest.mark.parametrize("depth", [2, 9], ids=["packages", "modules"])
def test_no_import_cycle(depth):
    graph = {}
    for module in MODULES:
        own, *others = (part_of(name, depth) for name in (module, *imported_by(module)))
        graph.setdefault(own, set()).update(set(others) - {own})
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph) > 15
