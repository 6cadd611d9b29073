"""The engine's exports. Importing this, which happens once at the build, sets Python up."""

import gc
import json
import marshal
import sys
import traceback
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import wit_world as host

from . import (
    changes,
    edits,
    files,
    harmless,
    library,
    outline,
    plain,
    pools,
    resumable,
    streams,
    style_notes,
    threads,
    tracing,
    watching,
)
from .link import Link, Remote, perform
from .loader import Loader, forbid
from .recorder import Recorder
from .shapes import shapes

RECURSION_LIMIT = 6000
_TRACERS = {"": tracing.Tracer, "lines": tracing.LineCounter, "record": Recorder}
_TRACERS |= dict.fromkeys(["profile", "glance"], tracing.Profiler)
_as_json = json.JSONEncoder(separators=(",", ":")).encode
_state = SimpleNamespace()  # Each export is called on a new WitWorld.


def _unpacked(text: str) -> Any:
    return marshal.loads(text.encode("latin-1"))


def _neighbours(word: str) -> Any:
    """The `Neighbours` proxy: the grader answers, and counts, each call."""
    if not isinstance(word, str):
        raise TypeError(f"neighbours takes one word, not a {type(word).__name__}")
    return _unpacked(host.expand(_as_json(word[:500])))


def _built(packed: str) -> list[Any]:
    makers: dict[str, Callable[[Any], Any]] = {"graph": lambda _: _neighbours, "set": set}
    return [makers[how](data) if how in makers else data for how, data in _unpacked(packed)]


def _described(error: BaseException) -> dict[str, Any]:
    try:
        text = str(error)[:300]
    except BaseException:
        text = ""
    stack = [[f.f_code.co_filename, line] for f, line in traceback.walk_tb(error.__traceback__)]
    kinds = [kind.__name__ for kind in type(error).__mro__ if kind.__module__ == "builtins"]
    return {"type": type(error).__name__, "text": text, "stack": stack[-40:], "kinds": kinds}


class _LinkToTheTest(Link):
    def operate(self, action: str, target: Remote, args: list[Any], named: dict[str, Any]) -> Any:
        if self.is_receiving:  # A set or a dict is comparing two of the test's objects.
            return NotImplemented
        message = self.message([action, target, args, named])
        has_failed, value = self.receive(_unpacked(host.ask(_as_json(message))))
        if has_failed:
            raise value
        return NotImplemented if has_failed is None else value


def _starter(module: str) -> bytes | None:
    name = f"/{module.replace('.', '/')}.py"
    return files.read(name) if name in _state.given else None


class WitWorld(host.WitWorld):  # type: ignore[misc]
    def outline(self, cell: str) -> str:
        return _as_json(outline.outline(*_unpacked(cell)))

    def study(self, cell: str) -> str:
        return _as_json(style_notes.study(*_unpacked(cell)))

    def shapes(self, cell: str) -> str:
        try:
            return _as_json(shapes(outline.parse(*_unpacked(cell))))
        except outline.UNREADABLE:
            return "{}"

    def compile(self, cell: str) -> str:
        return _as_json(outline.compiled(*_unpacked(cell)))

    def watched(self, cell: str) -> str:
        label, text = _unpacked(cell)
        return _as_json(outline.compiled(label, text, watching.Watched(label, text).visit))

    def changes(self, cell: str) -> str:
        return _as_json(changes.study(_unpacked(cell)[1]))

    def edits(self, cell: str) -> str:
        return _as_json(edits.compiled_edits(*_unpacked(cell)))

    def load(self, program: str) -> str:
        entry, modules, texts, _state.given, without = _unpacked(program)
        _state.labels = list(texts)
        files.offer(_state.given, [], "/")
        if without:
            forbid(without, _state.labels)
        if any("hread" in text for text in texts.values()):
            resumable.learn(texts)
        skipped = []
        streams.output.room = streams.QUOTA
        loader = Loader(
            modules, host.began, lambda n, e: skipped.append([n, _described(e)]), _starter
        )
        _state.function, _state.names = loader.load(entry), vars(sys.modules["answer"])
        streams.flush()
        return _as_json({"found": _state.function is not None, "skipped": skipped[:100]})

    def prepare(self, arguments: str) -> str:
        gc.disable()  # Unpacking makes no garbage.
        _state.packed, _state.args = arguments, _built(arguments)
        gc.enable()
        return "null"

    def call(self, options: str) -> str:
        each, exact, trace, arguments = _unpacked(options)
        if arguments:
            self.prepare(arguments)
        streams.output.room, streams.output.records = streams.QUOTA, streams.RECORDS
        threads.clock.waited = 0
        is_watched = isinstance(trace, int)  # It then chooses the order of the sets.
        tracer = watching.Watcher([], trace) if is_watched else _TRACERS[trace](_state.labels)
        _state.args = tracer.given(_state.args)
        try:
            reply = {"value": self._answer(each, tracer)}
            reply["changed"] = len(_state.packed) < 10_000 and _state.args != _built(_state.packed)
            if exact and reply["changed"]:
                reply["args"] = list(map(plain.encode, _state.args))
        except BaseException as error:
            reply = {"raised": _described(error)}
        streams.flush()
        _state.args = []  # Freed now, so that the next call does not pay for it.
        return _as_json(reply | {"traced": tracer.report()})

    def share(self, request: str) -> str:
        """Take what a plain test wants done. It is not yet the learner's work."""
        classes, message, listing = _unpacked(request)
        if classes is not None:
            _state.link = _LinkToTheTest(1, classes)
        files.offer(*listing)
        _state.operation = _state.link.receive(message)
        return "null"

    def operate(self, options: str) -> str:
        action, target, args, named = _state.operation
        is_direct = isinstance(target, str)  # It names a function, or is empty for the loaded one.
        streams.output.room, streams.output.records = streams.QUOTA, streams.RECORDS
        threads.clock.waited = 0
        reply: dict[str, Any] = {}
        try:
            try:
                if is_direct:
                    target = _state.names[target] if target else _state.function
                value = perform(action, target, args, named)
                outcome = [None, None] if value is NotImplemented else [False, value]
            except Exception as error:
                outcome, reply["raised"] = [True, error], _described(error)
            reply["shared"] = _state.link.message(outcome, compares_all=is_direct)
            text = _as_json(reply | {"files": files.changes()})
        except BaseException as error:
            text = _as_json({"raised": _described(error)})
        streams.flush()
        return text

    def _answer(self, each: bool, tracer: tracing.Tracer) -> object:
        function, (first, *rest) = _state.function, _state.args or [None]
        assert function
        sys.settrace(tracer.hook)
        try:
            if each:
                return plain.encode([function(one, *rest) for one in first])
            return plain.encode(function(*_state.args))
        finally:
            sys.settrace(None)


library.import_everything()
threads.install()
pools.install()
files.install()
streams.install()
harmless.install()
watching.install()
library.seal()
sys.setrecursionlimit(RECURSION_LIMIT)
gc.freeze()  # Or a learner's first collection would pay for the whole standard library.
