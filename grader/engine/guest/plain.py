"""Turns a learner's result into plain data, which is all that ever reaches the grader."""

from collections.abc import Iterable, Mapping, Set
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

MAX_DEPTH = 6
MAX_ITEMS = 1_000_000
MAX_RECORDED_ITEMS = 300  # Of one collection.
QUOTA = 2000  # How many characters of a call's prints are kept.


class Unordered(list[Any]):
    """The contents of a set: as good as a list only where order does not matter."""


class Foreign(NamedTuple):
    """Stands for an object that is not plain data. Its own `==` is left behind."""

    description: str


def encode(value: Any, depth: int = 0) -> object:
    kind = type(value)
    if kind is str or kind is int and value.bit_length() < 64 or value is None:
        return value
    if kind is list and depth < MAX_DEPTH and {str}.issuperset(map(type, value)):
        return value  # The usual answer, at a tenth of the cost.
    if kind in (bool, float):
        return value
    if issubclass(kind, int):
        number = int.__int__(value)
        return number if number.bit_length() < 64 else {"foreign": "a huge number"}
    if issubclass(kind, str):
        return str.__str__(value)
    if depth >= MAX_DEPTH or isinstance(value, bytes) or not isinstance(value, Iterable):
        return {"foreign": f"an object of class {kind.__name__}"}
    if isinstance(value, Mapping):
        return {"dict": [[encode(k, depth + 1), encode(v, depth + 1)] for k, v in value.items()]}
    items = list(islice(value, MAX_ITEMS))
    if len(items) == MAX_ITEMS:
        return {"foreign": "a million items or more"}
    items = [x if type(x) is str else encode(x, depth + 1) for x in items]
    return {"set": items} if isinstance(value, Set) else items


def decode(data: object, depth: int = 0) -> object:
    """This runs outside, on a reply that may be forged."""
    if depth > MAX_DEPTH or isinstance(data, int) and data.bit_length() > 64:
        raise ValueError("`encode` makes no such value")
    inner = partial(decode, depth=depth + 1)
    match data:
        case list():
            return [item if type(item) is str else inner(item) for item in data]
        case {"set": list(items)}:
            return Unordered(map(inner, items))
        case {"dict": list(pairs)}:
            return {_key(inner(key)): inner(value) for key, value in pairs}
        case dict():
            return Foreign(str(data["foreign"]))
    return data


def _key(value: object) -> object:
    return Foreign(f"the key {value}") if isinstance(value, list | dict) else value
