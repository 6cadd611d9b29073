"""Writes values and calls as a learner would type them."""

import json
from typing import Any

from grader.engine.call import Each
from grader.engine.guest.plain import Foreign, Unordered
from grader.steps.cases import Graph
from grader.text import clip, one_line

MAX_ITEMS = 40


def spell(value: Any) -> str:
    if isinstance(value, str):
        return one_line(json.dumps(clip(value, 80), ensure_ascii=False))
    if isinstance(value, Foreign):
        return f"<{one_line(clip(value.description, 60))}>"
    if callable(value):
        return "neighbours"
    if isinstance(value, dict):
        return _listed("{}", list(value.items()), pairs=True)
    if isinstance(value, set | frozenset | Unordered):
        return _listed("{}", sorted(value, key=str)) if value else "set()"
    if type(value) is tuple:
        return _listed("()", value) if len(value) != 1 else f"({spell(value[0])},)"
    if isinstance(value, list | tuple):
        return _listed("[]", value)
    return repr(value)


def spell_call(function: str, args: tuple[Any, ...]) -> str:
    if args and isinstance(args[0], Each):
        return (
            f"{function}(word, {', '.join(map(spell, args[1:]))}) for each word of {spell(args[0])}"
        )
    call = f"{function}({', '.join(map(_argument, args))})"
    for graph in (arg for arg in args if isinstance(arg, Graph)):
        rows = (f"\n  neighbours({spell(word)}) gives {spell(graph(word))}" for word in graph)
        call += " where" + "".join(rows)
    return call


def _argument(value: Any) -> str:
    rows = value if isinstance(value, list) and len(value) > 1 else [None]
    if all(isinstance(row, list) and {int} == set(map(type, row)) for row in rows):
        return "".join(["[", *(f"\n  {spell(row)}," for row in rows), "\n]"])
    return spell(value)


def _listed(brackets: str, items: Any, pairs: bool = False) -> str:
    shown = [": ".join(map(spell, item)) if pairs else spell(item) for item in items[:MAX_ITEMS]]
    if len(items) > MAX_ITEMS:
        shown.append(f"… {len(items) - MAX_ITEMS:,} more")
    return brackets[0] + clip(", ".join(shown), 1000) + brackets[1]
