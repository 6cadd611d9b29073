"""Reads and writes the files that the kit keeps for itself. Each one states its version."""

import json
from collections.abc import Callable, Iterable
from typing import Any, NoReturn, TypeVar

from grader.errors import BadInput

Value = TypeVar("Value")


class Damaged(BadInput):
    """A stored file cannot be read, and no newer release is the cause."""


def as_json(fields: dict[str, Any], indent: int | None = None) -> str:
    return json.dumps({"format": 1, **fields}, indent=indent)


def as_json_lines(name: str, entries: Iterable[object], **fields: Any) -> str:
    """Write a long list with an entry a line: quick to write, and easy to search."""
    lines = ",\n".join(map(json.dumps, entries))
    return f'{as_json(fields).removesuffix("}")}, "{name}": [\n{lines}\n]}}\n'


def as_toml(fields: dict[str, Any], version: int = 1) -> str:
    import tomli_w  # A browser lacks it, and writes no TOML.

    return tomli_w.dumps({"format": version, **fields})


def read(
    name: object,
    content: bytes | dict[str, Any],
    parse: Callable[[Any], Value],
    remedy: str = "",
    version: int = 1,
) -> Value:
    """Parse JSON, or a table of TOML. Whatever `parse` cannot make sense of is `Damaged`."""
    try:
        table = (
            json.loads(content, parse_constant=_refuse) if isinstance(content, bytes) else content
        )
        if table["format"] == version:
            return parse(table)
        if table["format"] > version:
            raise BadInput(f"{name} is from a newer release. Upgrade the kit.")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass
    raise Damaged(f"{name} is damaged. {remedy}".rstrip())


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is no number")
