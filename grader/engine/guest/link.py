"""Lets a test and a learner's code use each other's values, although they run apart.

Each side has one end of a link, which gives a number to every value that crosses. A list, a set or
a dict has a twin on the other side, and each message says which of them have changed. So identity,
aliasing and changes in place are as in one process. Any other object stays where it is, and the
other side gets a `Remote`, which passes on whatever is done to it.
"""

import builtins
import errno
import marshal
import operator
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from collections.abc import Callable, Collection, ItemsView, Iterable, KeysView, Sequence
from datetime import date, datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partialmethod
from itertools import chain
from pathlib import Path, PurePath
from typing import Any

# Past so many collections, using an object or a callback compares only those that it is handed.
MAX_COMPARED = 300

_ATOMS = {str, int, float, bool, type(None)}
_TWINNED: dict[str, Any] = {
    kind.__name__: kind for kind in (Counter, OrderedDict, defaultdict, dict, list, set, deque)
}
# Values that cannot change: their classes, how to take one apart, and how to put it together.
_COPIED: dict[str, tuple[Any, Callable[[Any], Any], Callable[..., Any]]] = {
    "tuple": (tuple, tuple, lambda *items: items),
    "frozenset": (frozenset | KeysView | ItemsView, tuple, lambda *items: frozenset(items)),
    "str": (str, lambda text: [str.__str__(text)], str),
    "int": (int, lambda number: [int.__int__(number)], int),
    "float": (float, lambda number: [float.__float__(number)], float),
    "bytes": (bytes, lambda data: [data.hex()], bytes.fromhex),
    "range": (range, operator.attrgetter("start", "stop", "step"), range),
    "slice": (slice, operator.attrgetter("start", "stop", "step"), slice),
    "complex": (complex, operator.attrgetter("real", "imag"), complex),
    "Fraction": (Fraction, Fraction.as_integer_ratio, lambda a, b: Fraction(a, b)),
    "Decimal": (Decimal, lambda number: [str(number)], Decimal),
    "datetime": (datetime, lambda time: [time.isoformat()], datetime.fromisoformat),
    "date": (date, lambda day: [day.isoformat()], date.fromisoformat),
    "timedelta": (timedelta, operator.attrgetter("days", "seconds", "microseconds"), timedelta),
    "Path": (PurePath, lambda path: [path.as_posix()], Path),
}

COMPARISONS = ["eq", "ne", "lt", "le", "gt", "ge"]
_ARITHMETIC = ["add", "sub", "mul", "matmul", "truediv", "floordiv", "mod", "pow", "and", "or"]
OPERATORS = ["contains", "neg", "abs", "int", "float", "xor", *_ARITHMETIC]
OPERATORS += [f"{form}{name}" for form in "ri" for name in _ARITHMETIC]
# Each is a special method of Python's, less its underscores.
SPECIAL = ["call", "iter", "next", "reversed", "len", "bool", "str", "repr", "enter", "exit"]
SPECIAL += ["getitem", "setitem", "delitem", *COMPARISONS, *OPERATORS]


def perform(action: str, target: Any, args: list[Any], named: dict[str, Any]) -> Any:
    """Do to an object what was done to its `Remote`."""
    if action in ("getattr", "setattr"):
        return getattr(builtins, action)(target, *args)
    if action == "instancecheck":
        return isinstance(args[0], target)
    if action == "call":
        return target(*args, **named)
    return getattr(type(target), f"__{action}__")(target, *args)


class Remote:
    """Stands for an object on the other side. Its subclasses have that object's special methods."""

    __link__: "Link"

    def _do(self, action: str, /, *args: Any, **named: Any) -> Any:
        return self.__link__.operate(action, self, list(args), named)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") and name not in ("__name__", "__doc__"):
            raise AttributeError(name)
        return self._do("getattr", name)

    def __setattr__(self, name: str, value: object) -> None:
        self._do("setattr", name, value)


class Link:
    """One end of a link. The two ends number their own values apart, as even and odd."""

    def __init__(self, parity: int, kept_classes: Collection[str] = ()) -> None:
        """Objects of `kept_classes` stay where they are, even if they are lists or the like."""
        self._next, self._kept_classes = parity, kept_classes
        self._values: dict[int, Any] = {}
        self._numbers: dict[int, int] = {}  # By id. `_values` keeps the ids in use.
        self._states: dict[int, bytes] = {}  # Of each collection, as both sides last knew it.
        self._hashes: dict[int, int] = {}
        self._new: list[Any] = []
        self._due: list[int] = []
        self.is_receiving = False

    def operate(self, action: str, target: Remote, args: list[Any], named: dict[str, Any]) -> Any:
        """Have the other side do something to one of its objects."""
        raise NotImplementedError

    def lend(self, value: Any) -> None:
        """Hear that the other side is being given a way to change this value."""

    def allowed(self, methods: list[str]) -> list[str]:
        """Choose the special methods that a `Remote` on this side has."""
        return methods

    def message(self, value: Any, compares_all: bool = False) -> list[Any]:
        """Write a value, with all that is new or has changed, as lists, strings and numbers."""
        is_cheap = compares_all or len(self._states) <= MAX_COMPARED
        self._new, self._due = [], list(self._states) if is_cheap else []
        written, changes, compared = self._written(value), [], set()
        for number in self._due:  # It grows as more are met.
            if number not in compared:
                compared.add(number)
                items = self._contents(self._values[number])
                if self._states[number] != (state := marshal.dumps(items, 2)):
                    self._states[number] = state
                    changes.append([number, items])
        return [self._new, changes, written]

    def receive(self, message: list[Any]) -> Any:
        """Give the value of a message, and bring this side up to date. It may be forged."""
        new, changes, written = message
        self.is_receiving = True
        try:
            for number, kind, *parts in new:
                if number in self._values or number % 2 == self._next % 2:
                    raise ValueError("that number is not free")
                self._keep(number, self._made(kind, list(map(self._read, parts))), kind)
            for number, items in changes:
                if number not in self._states:
                    raise ValueError("only a collection can change")
                self._states[number] = marshal.dumps(items, 2)
                _refill(self._values[number], [self._read(item) for item in items])
        finally:
            self.is_receiving = False
        return self._read(written)

    def _keep(self, number: int, value: Any, kind: str) -> None:
        self._values[number] = value
        self._numbers.setdefault(id(value), number)
        if kind in _TWINNED:
            self._states[number] = marshal.dumps([], 2)

    def _written(self, value: Any) -> Any:
        if type(value) in _ATOMS:
            return value
        if id(value) not in self._numbers:
            kind, parts = self._taken_apart(value)
            written = [self._written(part) for part in parts]
            self._next += 2
            self._keep(self._next, value, kind)
            self._new.append([self._next, kind, *written])
        if (number := self._numbers[id(value)]) in self._states:
            self._due.append(number)
        return [number]

    def _read(self, written: Any) -> Any:
        if type(written) in _ATOMS:
            return written
        [number] = written
        return self._values[number]

    def _contents(self, value: Any) -> list[Any]:
        items = list(chain.from_iterable(value.items()) if isinstance(value, dict) else value)
        if isinstance(value, set):  # The order of insertion must be the same on every machine.
            items.sort(key=_order_in_a_set)
        return items if _ATOMS.issuperset(map(type, items)) else list(map(self._written, items))

    def _taken_apart(self, value: Any) -> tuple[str, Collection[Any]]:
        kind = type(value)
        is_kept = any(one.__name__ in self._kept_classes for one in kind.__mro__)
        if isinstance(value, BaseException):
            base = next(one for one in kind.__mro__ if one.__module__ == "builtins")
            return "error", [kind.__name__, base.__name__, str(value), _details(value), *value.args]
        if isinstance(value, tuple) and hasattr(kind, "_fields") and not is_kept:
            return "namedtuple", [kind.__name__, " ".join(kind._fields), *value]
        for name, (classes, parts, _) in () if is_kept else _COPIED.items():
            if isinstance(value, classes):
                return name, parts(value)
        self.lend(value)
        for name, twinned in () if is_kept else _TWINNED.items():
            if isinstance(value, twinned):
                return name, [getattr(value, "maxlen", getattr(value, "default_factory", None))]
        methods = [name for name in SPECIAL if getattr(kind, f"__{name}__", None)]
        inherited = [
            n for n in COMPARISONS if getattr(kind, f"__{n}__") is vars(object)[f"__{n}__"]
        ]
        own = " ".join(name for name in methods if name not in inherited)
        return "object", [kind.__name__, own, self._hash_of(value)]

    def _hash_of(self, value: Any) -> int | None:
        """Equal objects get equal numbers, which depend on no address."""
        try:
            return self._hashes.setdefault(hash(value), len(self._hashes))
        except Exception:
            return None

    def _made(self, kind: str, parts: list[Any]) -> Any:
        match kind, parts:
            case "error", [name, base, text, details, *args]:
                return error_like(name, base, text, args, details)
            case "namedtuple", [name, fields, *items]:
                return _namedtuple(name, fields)(*items)
            case "object", [name, methods, number]:
                known = [one for one in methods.split() if one in SPECIAL]
                remote = _remote_class(name, tuple(self.allowed(known)), number is not None)()
                vars(remote).update(__link__=self, __number__=number)
                return remote
            case "deque", [most]:
                return deque(maxlen=most)
            case "defaultdict", [factory]:
                return defaultdict(factory)
        return _TWINNED[kind]() if kind in _TWINNED else _COPIED[kind][2](*parts)


@lru_cache(maxsize=1000)
def error_class(name: str) -> type[Exception]:
    """Give the class that stands for every exception of this name on the other side."""
    return type(name, (Exception,), {})


def error_like(
    name: str, base: str, text: str, args: Sequence[Any], details: Iterable[tuple[str, Any]] = ()
) -> Exception:
    """Make an exception with this name, built-in class, message, arguments and attributes."""
    kind: Any = getattr(builtins, base, None)
    if not (isinstance(kind, type) and issubclass(kind, Exception)) or "Group" in base:
        kind = Exception
    known = {key: value for key, value in details if not key.startswith("_")}
    if issubclass(kind, OSError) and (code := known.get("errno")):
        known["errno"] = vars(errno).get(code)  # Each system numbers them in its own way.
        args = [known["errno"], *args[1:]]

    def made(kind: Any) -> Exception:
        error: Exception = kind.__new__(kind)
        for key, value in {**known, "args": tuple(args)}.items():
            setattr(error, key, value)
        return error

    if name != kind.__name__:
        return made(type(name, (error_class(name), kind), {"__str__": lambda self: text}))
    is_plain = issubclass(kind, OSError) or not _ATOMS.issuperset(map(type, args))
    if is_plain or str(made(kind)) == text:
        return made(kind)
    return made(type(name, (kind,), {"__str__": lambda self: text}))


def _details(error: BaseException) -> tuple[tuple[str, Any], ...]:
    """Give those of an exception's attributes that are plain."""
    details = dict(vars(error))
    if isinstance(error, OSError) and error.errno:
        code = errno.errorcode.get(error.errno)
        details |= {"errno": code, "strerror": error.strerror, "filename": error.filename}
    kinds = {*_ATOMS, list, tuple, set, dict}
    return tuple((key, value) for key, value in details.items() if type(value) in kinds)


def _refill(collection: Any, items: list[Any]) -> None:
    collection.clear()
    if isinstance(collection, dict):
        for key, value in zip(items[::2], items[1::2]):
            collection[key] = value
    else:
        (collection.update if isinstance(collection, set) else collection.extend)(items)


def _order_in_a_set(item: Any) -> str:
    if type(item) is tuple:
        return f"({','.join(map(_order_in_a_set, item))})"
    return repr(item) if type(item) in _ATOMS else ""


@lru_cache
def _namedtuple(name: str, fields: str) -> Any:
    return namedtuple(name, fields, rename=True)


@lru_cache
def _remote_class(name: str, methods: tuple[str, ...], is_hashable: bool) -> Any:
    members: dict[str, Any] = {f"__{one}__": partialmethod(Remote._do, one) for one in methods}
    members["__hash__"] = (lambda self: self.__number__) if is_hashable else None
    return type(name, (Remote,), members)
