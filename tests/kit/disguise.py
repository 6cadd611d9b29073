"""Rewrites a program so that it reads differently, and runs just as it did."""

import ast
import builtins

from helpers import COURSE, FURTHER

# Each has something that a search of the file's text would take for a mistake.
UNUSED_HELPERS = """

def longest_unused(words):
    import heapq
    return max(words, key=len), heapq.heappop(words), sorted(words, key=len)


def last_unused(stack, queue, word):
    for level in stack:
        if word.replace("a", "b") in queue:
            break
        return [stack.pop()][:1]
"""
_FIXED = {"self", *dir(builtins)}
_FIXED |= {n for c in (COURSE, FURTHER) for s in c.steps for f in s.functions for n in f.names}


def disguised(code):
    """Every variable and parameter gets another name, on the line where it was."""
    nodes = list(ast.walk(ast.parse(code)))
    names = [node for node in nodes if isinstance(node, ast.Name | ast.arg)]
    stored = {_name(n) for n in names if isinstance(n, ast.arg) or isinstance(n.ctx, ast.Store)}
    imported = {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    new = {name: f"v{i}_" for i, name in enumerate(sorted(stored - imported - _FIXED))}
    lines = [line.encode() for line in code.split("\n")]
    for node in sorted(names, key=lambda node: node.col_offset, reverse=True):
        old, line, at = _name(node), lines[node.lineno - 1], node.col_offset
        assert line[at:].startswith(old.encode())
        lines[node.lineno - 1] = line[:at] + new.get(old, old).encode() + line[at + len(old) :]
    return b"\n".join(lines).decode() + UNUSED_HELPERS


def _name(node):
    return node.arg if isinstance(node, ast.arg) else node.id
