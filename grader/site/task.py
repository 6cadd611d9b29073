"""Reads a step's task from the docstrings of its stub, so that the page can show it as prose."""

import ast
import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from grader.course import Step

MAX_SHOWN, LINES_OF_DATA = 50_000, 40


class Block(NamedTuple):
    """One paragraph of a docstring. It is prose, or a figure, or calls with what they give."""

    prose: str = ""
    figure: str = ""
    examples: tuple[tuple[str, str], ...] = ()


class Section(NamedTuple):
    signature: str  # The file's own docstring has none.
    blocks: list[Block]


def task_in(stub: str) -> Iterator[Section]:
    tree = ast.parse(stub)
    text = ast.get_docstring(tree) or ""
    yield Section("", _blocks(re.sub(r"\AStep \d+.*", "", text), None))
    yield from _definitions(tree, "")


def given_files(step: Step) -> dict[str, str]:
    """Give each starter module whole, and the first lines of each data file."""
    shown = {}
    for name, path in step.given.items():
        text = path.read_bytes()[:MAX_SHOWN].decode(errors="replace")
        lines = text.splitlines()
        is_cut = not name.endswith(".py") and len(lines) > LINES_OF_DATA
        shown[name] = "\n".join([*lines[:LINES_OF_DATA], "…"]) if is_cut else text
    return shown


def _definitions(parent: ast.Module | ast.ClassDef, prefix: str) -> Iterator[Section]:
    for node in parent.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            blocks = _blocks(ast.get_docstring(node) or "", node.name)
            if isinstance(node, ast.ClassDef):
                yield Section(f"class {node.name}", blocks)
                yield from _definitions(node, f"{node.name}.")
            elif blocks:
                names = ", ".join(one.arg for one in node.args.args if one.arg != "self")
                yield Section(f"{prefix}{node.name}({names})", blocks)


def _blocks(docstring: str, name: str | None) -> list[Block]:
    return [_block(text, name) for text in re.split(r"\n\s*\n", docstring) if text.strip()]


def _block(text: str, name: str | None) -> Block:
    if name and text.startswith(f"{name}("):
        calls = re.split(rf"\n(?={name}\()", text)
        parts = (re.split(r"\s+(?=gives |raises )", call, maxsplit=1) for call in calls)
        return Block(examples=tuple((call, " ".join(gives)) for call, *gives in parts))
    if text.startswith((" ", ">>>")):
        return Block(figure=textwrap.dedent(text))
    return Block(prose=re.sub(r"  (from \w+ import \w+)$", r" `\1`", text).replace("\n", " "))
