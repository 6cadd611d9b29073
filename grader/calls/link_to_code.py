"""A plain test's end of the link in `engine/guest/link.py`. It trusts nothing from the other end.

The code may use only the objects that the test has handed to it, and never their private names.
Whether an answer equals a plain value is decided here, and never by the answer itself.
"""

import io
import json
import sys
from collections import deque
from collections.abc import Callable, Collection, Iterator, ValuesView
from contextlib import ExitStack
from copy import copy
from functools import lru_cache
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import Any

from grader.calls.files_of_a_test import FilesOfATest
from grader.engine.call import Reply
from grader.engine.guest import plain
from grader.engine.guest.link import COMPARISONS, OPERATORS, SPECIAL, Link, Remote, perform
from grader.engine.host import Stopped
from grader.engine.instance import GARBLED, packed
from grader.errors import Unsupported

MAX_SIZE = 20_000_000  # Items in an answer, where a part that is shared counts each time.
_COLLECTIONS = list, set, dict, deque


class LinkToCode(Link):
    """It serves one test, and the functions of one file, since those may share variables."""

    def __init__(
        self,
        function: str,
        classes: Collection[str],
        files: FilesOfATest,
        send: Callable[["Use"], Any],
        is_strict: bool,
    ) -> None:
        """`classes` are the step's. `send` has the engine do what is done to a `Remote`."""
        super().__init__(0)
        self.function, self.files = function, files
        self._classes, self._send, self._is_strict = list(classes), send, is_strict
        self._instance: object = None
        self._lent: set[int] = set()
        self._is_serving = False
        self.undoing = ExitStack()  # The test's own values must be as they were for the next code.
        self.interruption: BaseException | None = None  # What has stopped a callback.

    def operate(self, action: str, target: Remote, args: list[Any], named: dict[str, Any]) -> Any:
        if action in COMPARISONS and (self.is_receiving or not isinstance(args[0], Remote)):
            if self._is_strict and not self.is_receiving and args[0] is not None:
                kind = type(target).__name__
                raise Unsupported(f"a {kind} cannot be compared with a plain value")
            return NotImplemented
        if self._is_serving or self.is_receiving:
            raise Unsupported("a callback may keep an object of the learner's, but not use it")
        return self._send(Use(self, action, target, args, named))

    def allowed(self, methods: list[str]) -> list[str]:
        """Unless the task is a class, an answer must not work out `3 in it` or `it - 3` itself."""
        return [name for name in methods if self._classes or name not in OPERATORS]

    def lend(self, value: Any) -> None:
        if isinstance(value, _COLLECTIONS):
            self.undoing.callback(_restore, value, copy(value))
            return
        if not (_has_attributes(value) or type(value) is object or _is_opaque(value)):
            raise Unsupported(f"a {type(value).__name__} cannot be handed to the learner's code")
        self._lent.add(id(value))
        if _has_attributes(value) and hasattr(value, "__dict__") and not isinstance(value, Remote):
            self.undoing.callback(_restore, vars(value), dict(vars(value)))

    def request(self, use: "Use", instance: object) -> str:
        if is_new := instance is not self._instance:
            self._instance = instance
            super().__init__(0)
        is_direct = isinstance(use.target, str)
        message = self.message([use.action, use.target, use.args, use.named], is_direct)
        return packed((self._classes if is_new else None, message, self.files.listing(is_new)))

    def serve(self, text: str) -> str:
        try:
            action, target, args, named = self._received(json.loads(text))
            is_known = action in SPECIAL or action in ("getattr", "setattr")
            if not (is_known and id(target) in self._lent and type(args) is list):
                raise Stopped("garbled")
        except (*GARBLED, ArithmeticError, Unsupported):
            raise Stopped("garbled") from None
        self._is_serving = True
        try:
            return packed(self.message(_outcome(action, target, args, named)))
        except BaseException as interruption:
            self.interruption = interruption
            raise Stopped("garbled") from None
        finally:
            self._is_serving = False

    def read(self, said: Any, reply: Reply) -> None:
        if "shared" not in said and reply.error:
            return
        try:
            has_failed, reply.live = self._received(said["shared"])
        except (ArithmeticError, Unsupported):
            raise Stopped("garbled") from None
        if (
            bool(has_failed) != bool(reply.error)
            or has_failed
            and not isinstance(reply.live, Exception)
        ):
            raise Stopped("garbled")
        reply.live = NotImplemented if has_failed is None else reply.live
        self.files.write(said["files"])

    def _received(self, message: Any) -> Any:
        """A few tuples that share their parts could otherwise take years to hash or to print."""
        weights: dict[int, int] = {}
        for number, _, *parts in message[0]:
            weights[number] = 1 + sum(weights.get(p[0], 1) if type(p) is list else 1 for p in parts)
        if any(weight > MAX_SIZE for weight in weights.values()):
            raise ValueError
        value = self.receive(message)
        if _size([value, *(self._values[number] for number, _ in message[1])], {}) > MAX_SIZE:
            raise ValueError
        return value


class Use:
    """One thing that a test does to a function or an object of the learner's: an `Operation`."""

    def __init__(
        self,
        link: LinkToCode,
        action: str,
        target: Remote | str,
        args: list[Any],
        named: dict[str, Any],
    ) -> None:
        self.link, self.action, self.target, self.args, self.named = (
            link,
            action,
            target,
            args,
            named,
        )
        self.function, self.serve = link.function, link.serve
        self.is_exact = True  # As for a `Call`.

    @property
    def files(self) -> dict[str, Path]:
        return self.link.files.paths

    def request(self, instance: object) -> str:
        return self.link.request(self, instance)

    def read(self, said: Any, reply: Reply) -> None:
        self.link.read(said, reply)
        if not reply.error:
            reply.value = as_plain(reply.live, self.is_exact)
            reply.arguments = [as_plain(arg, exact=True) for arg in self.args]


def as_plain(value: Any, exact: bool) -> Any:
    """Copy a value as `plain` would have sent it. No object is asked for anything."""
    return plain.decode(plain.encode(_without_objects(value, 0)), exact=exact)


def _without_objects(value: Any, depth: int) -> Any:
    if type(value) in (str, int, float, bool, type(None)):
        return value
    if isinstance(value, dict) and depth < plain.MAX_DEPTH:
        return dict(_without_objects(pair, depth) for pair in value.items())
    for kind in (list, tuple, set, frozenset, deque) if depth <= plain.MAX_DEPTH else ():
        if isinstance(value, kind):
            return kind(_without_objects(item, depth + 1) for item in value)
    return _blank(type(value).__name__)()


@lru_cache
def _blank(name: str) -> Any:
    """Make a class with nothing but a name, since `plain.encode` would iterate over a `Remote`."""
    return type(name, (), {})


def _outcome(action: str, target: Any, args: list[Any], named: dict[str, Any]) -> list[Any]:
    """Give whether it failed, and its result or its exception."""
    try:
        if action in ("getattr", "setattr") and not _may_use(target, args[0]):
            raise AttributeError(f"the test's {type(target).__name__} does not show {args[0]}")
        value = perform(action, target, args, named)
    except Exception as error:
        return [True, error]
    return [None, None] if value is NotImplemented else [False, value]


def _may_use(target: Any, name: Any) -> bool:
    if type(name) is not str or not _has_attributes(target):
        return False
    return not name.startswith("__" if isinstance(target, Remote) else "_")


def _has_attributes(value: Any) -> bool:
    """Whether the code may read them. Those of most objects would lead it out of the engine."""
    if isinstance(value, Remote | SimpleNamespace | io.IOBase | Random):
        return True
    module = type(value).__module__
    parts = Path(getattr(sys.modules.get(module), "__file__", None) or "tests").parts
    is_the_authors = not {"tests", "extra"}.isdisjoint(parts[-3:]) and "site-packages" not in parts
    return is_the_authors and module.partition(".")[0] not in sys.stdlib_module_names


def _is_opaque(value: Any) -> bool:
    """Whether it is only there to be called, or to be gone through."""
    return callable(value) or isinstance(value, Iterator | ValuesView)


def _restore(collection: Any, before: Any) -> None:
    collection.clear()
    (collection.extend if isinstance(collection, list | deque) else collection.update)(before)


def _size(value: Any, known: dict[int, int]) -> int:
    if isinstance(value, range):
        return len(value)
    if not isinstance(value, (*_COLLECTIONS, tuple, frozenset)):
        return 1 + len(value) // 100 if type(value) is str else 1
    if id(value) not in known:
        known[id(value)] = 1  # It may hold itself.
        items = [*value, *value.values()] if isinstance(value, dict) else value
        known[id(value)] = 1 + sum(_size(item, known) for item in items)
    return known[id(value)]
