"""Imports point down the house, even those inside functions or for type checking."""

import ast
import re
from graphlib import TopologicalSorter

import pytest

from grader.course import PACKAGE


def name_of(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
        ".__init__"
    )


MODULES = {name_of(path): path for path in PACKAGE.rglob("*.py")}
PAGES = [*PACKAGE.parent.glob("*.md"), *PACKAGE.parent.glob("docs/*.md")]


def imported_by(module):
    for node in ast.walk(ast.parse(MODULES[module].read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module in MODULES:
            inner = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else node.module for name in inner)


# From the top down, as in docs/architecture.md.
FLOORS = [
    "__main__ kernel_startup cli site notebook",
    "learn classroom authoring",
    "checking plugin",
    "tutor",
    "recording calls",
    "steps",
    "submission course",
    "engine display",
    "upgrades results stored storage text errors grader",
]
FLOOR_OF = {part: number for number, parts in enumerate(FLOORS) for part in parts.split()}


def imports_between_parts():
    def part_of(module):
        return module.split(".")[:2][-1]

    pairs = {(part_of(one), part_of(other)) for one in MODULES for other in imported_by(one)}
    return sorted((part, other) for part, other in pairs if part != other)


def test_no_import_points_up():
    """So the calls know nothing of the tutor, and no diagnosis can change what passes."""
    pairs = imports_between_parts()
    assert ("tutor", "calls") in pairs
    assert [(part, other) for part, other in pairs if FLOOR_OF[part] > FLOOR_OF[other]] == []


def test_no_wing_imports_another():
    assert [pair for pair in imports_between_parts() if set(pair) <= set(FLOORS[1].split())] == []


def test_no_import_cycle():
    graph = {module: set(imported_by(module)) - {module} for module in MODULES}
    assert set(TopologicalSorter(graph).static_order()) == set(MODULES)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_in_the_manual_leads_somewhere(page):
    for file, heading in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        assert (target := page.parent / file if file else page).exists()
        headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8")) if heading else [""]
        assert heading in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
