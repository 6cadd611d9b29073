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
from .loader import Loader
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
        entry, modules, texts = _unpacked(program)
        _state.labels = list(texts)
        if any("hread" in text for text in texts.values()):
            resumable.learn(texts)
        skipped = []
        streams.output.room = streams.QUOTA
        loader = Loader(modules, host.began, lambda n, e: skipped.append([n, _described(e)]))
        _state.function = loader.load(entry)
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
streams.install()
harmless.install()
watching.install()
library.seal()
sys.setrecursionlimit(RECURSION_LIMIT)
gc.freeze()  # Or a learner's first collection would pay for the whole standard library.
