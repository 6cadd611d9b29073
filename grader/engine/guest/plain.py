"""Turns a learner's result into plain data, which is all that ever reaches the grader."""

from collections.abc import Iterable, Mapping, Set
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

MAX_DEPTH = 6
MAX_ITEMS = 1_000_000
MAX_RECORDED_ITEMS = 300  # Of one collection.
MAX_BITS = 10_000  # Of a whole number.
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
        if number.bit_length() > MAX_BITS:
            return {"foreign": "a huge number"}
        return number if number.bit_length() < 64 else {"int": hex(number)}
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
    if isinstance(value, tuple):
        return {"tuple": items}
    return {"set": items} if isinstance(value, Set) else items


def decode(data: object, depth: int = 0, exact: bool = False) -> object:
    """Unless it must be exact, every collection but a dict is a list. The data may be forged."""
    if depth > MAX_DEPTH or isinstance(data, int) and data.bit_length() > 64:
        raise ValueError("`encode` makes no such value")
    inner = partial(decode, depth=depth + 1, exact=exact)
    match data:
        case list():
            return [item if type(item) is str else inner(item) for item in data]
        case {"tuple": list(items)}:
            return (tuple if exact else list)(map(inner, items))
        case {"set": list(items)}:
            return set(map(_key, map(inner, items))) if exact else Unordered(map(inner, items))
        case {"dict": list(pairs)}:
            return {_key(inner(key)): inner(value) for key, value in pairs}
        case {"int": str(digits)} if len(digits) <= MAX_BITS // 4 + 3:
            return int(digits, 16) if exact else Foreign("a huge number")
        case dict():
            return Foreign(str(data["foreign"]))
    return data


def _key(value: object) -> object:
    if isinstance(value, set):
        return frozenset(value)
    if type(value) is tuple:
        return tuple(map(_key, value))
    return Foreign(f"the key {value}") if isinstance(value, list | dict) else value
