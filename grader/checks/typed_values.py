"""Reads and writes any plain value as a learner types it: as in Python, or as `1,2,3` or `0:1`."""

import ast
import re
import shlex
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from grader.engine.guest import plain
from grader.errors import BadInput
from grader.text import clip, count

MAX_CHARACTERS = 20_000  # Of one argument.
_KINDS = {int: "a whole number", float: "a number", bool: "True or False", type(None): "None"}


def read(typed: Sequence[str], likes: Sequence[Any]) -> list[Any]:
    """Each argument, as a value of the same kind as the examples have in its place."""
    if not likes and list(typed) == ["-"]:
        return []
    if len(typed) != len(likes):
        raise BadInput(f"Give {count(len(likes), 'argument')}. Put quotes round one with spaces.")
    if any(len(text) > MAX_CHARACTERS for text in typed):
        raise BadInput(f"An argument may have {MAX_CHARACTERS:,} characters.")
    return list(map(_value, typed, likes))


def written(value: Any) -> str:
    """The shortest way to type the value that reads back as it."""
    with suppress(BadInput):
        text = _bare(value)
        if re.fullmatch(r"[\w.,:+-]+", text) and repr(_value(text, value)) == repr(value):
            return text
    text = value if isinstance(value, str) else repr(value)
    return shlex.quote(text) if re.search(r'["$`!\\]', text) else f'"{text}"'


def split_call(text: str, count: int) -> list[str]:
    """The arguments of `("cat", ["cot"])` or `cat, [cot]`, if it reads as so many."""
    with suppress(ValueError, SyntaxError, MemoryError, RecursionError):
        tree = ast.parse(text, mode="eval").body
        parts = tree.elts if isinstance(tree, ast.Tuple) and count != 1 else [tree]
        is_text = (isinstance(part, ast.Constant) and type(part.value) is str for part in parts)
        texts = [
            str(vars(p)["value"]) if bare else ast.unparse(p) for p, bare in zip(parts, is_text)
        ]
        return texts if len(texts) == count else []
    return []


def _bare(value: Any) -> str:
    if isinstance(value, list | set):
        return ",".join(map(_bare, value)) or "-"
    return ":".join(map(_bare, value)) if isinstance(value, tuple) else str(value)


def _value(text: str, like: Any) -> Any:
    if isinstance(like, str):
        return text
    with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        value = ast.literal_eval(text.strip())
        is_plain = plain.decode(plain.encode(value), exact=True) == value
        if is_plain and (like is None or _is_like(value, like)):
            return value
    if isinstance(like, tuple) and len(parts := re.split(r"[:,]|(?<=\w)-", text)) == len(like):
        return tuple(map(_value, parts, like))
    if isinstance(like, list | set) and not re.search(r"[][(){}]", text):
        items = [] if text == "-" else [item.strip() for item in text.split(",") if item.strip()]
        member = next(iter(like), None)
        if not isinstance(member, list | set | dict):
            return type(like)(_value(item, member) for item in items)
    kind = _KINDS.get(type(like)) or f"a {type(like).__name__}, such as {clip(repr(like), 60)}"
    raise BadInput(f"{clip(text, 60)!r} is not {kind}.")


def _is_like(value: Any, like: Any) -> bool:
    return type(value) is type(like) or (type(value), type(like)) == (int, float)
