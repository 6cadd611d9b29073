"""Calls one function of a submission, in a new instance whenever one is needed."""

import json
import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import inf
from pathlib import Path
from typing import Any, Literal, NamedTuple
from weakref import WeakKeyDictionary

from grader.engine.call import SECOND, Call, Limit, Operation, Place, Program, Raised, Reply
from grader.engine.guest import plain
from grader.engine.guest.loader import ForbiddenImport
from grader.engine.host import Overflowed, Stopped
from grader.engine.instance import GARBLED, Instance, Listener, packed, start
from grader.engine.profile import Profile
from grader.engine.recording import Recording
from grader.engine.refusals import ENGINE_LIMIT, refusal

# A glance is a short profile, in little memory. A number is for code that was compiled to be
# watched, and chooses the order of its sets.
Trace = Literal["", "lines", "profile", "glance", "record"] | int

TOP_LEVEL_SECONDS = 2  # For all top-level code; a quarter, once a statement has been stopped.
MAX_STOPPED_STATEMENTS = (
    2  # After this many statements have been stopped, only definitions are run.
)
COSTLY = SECOND // 100  # A statement that fails after this much work is not run again.
MAX_RESTARTS = 6  # For one function.
SWOLLEN_MEGABYTES = 80  # No small input needs it. Python itself takes about 32.
_UNPACKING = 300  # Instructions that are not charged, for each byte of the arguments.
_SMALL = 1000  # Bytes of arguments that go with the call, which saves a request.
_STOPPED = {"time": "did not end", "waiting": "kept waiting", "memory": "used too much memory"}
_TOO_DEEP = Raised("RecursionError", "maximum recursion depth exceeded", [], ("RuntimeError",))
_packed_args: "WeakKeyDictionary[Call, str]" = WeakKeyDictionary()


class NotLoaded(Exception):
    """The top-level code ran, and left no function to call."""


class OutOfWork(NotLoaded):
    """The function has used up its allowance, so no further call is made."""


@dataclass
class Allowance:
    """The instructions that are left for all of a function's calls and top-level code."""

    left: float = inf


class Skipped(NamedTuple):
    """Why a top-level statement is left out."""

    why: str  # Completes "It ...".
    was_stopped: bool = False
    is_engine_limit: bool = False
    is_forbidden: bool = False  # It imports what the step must be done without.


class Runner:
    """Makes calls to one function, and starts again without any statement that proves fatal."""

    def __init__(
        self,
        program: Program,
        fatal: dict[Place, Skipped] | None = None,
        multiplier: float = 1,
        allowance: Allowance | None = None,
    ) -> None:
        """`fatal` holds the statements that must not run again. A submission's runners share it."""
        self.program = program
        self._fatal = {} if fatal is None else fatal
        self._loading_limit = int(TOP_LEVEL_SECONDS * SECOND * multiplier)
        self._instance: Instance | None = None
        self._restarts = self._last_loading = 0
        self._allowance = allowance or Allowance()
        self.skipped = {place: Skipped(why) for place, why in program.uncompiled.items()}
        self.loading_cost = 0
        self.printed = ""  # By the top-level code.
        self._has_shared = False  # The instance has met a test's own values or files.

    def run(
        self,
        call: Call,
        limit: Limit,
        trace: Trace = "",
        meanwhile: Callable[[], object] = bool,
        recording: Recording | None = None,
        operation: Operation | None = None,
    ) -> Reply:
        """Make the call in the current instance, which remembers earlier calls until `reset`."""
        if call not in _packed_args and not operation:
            _packed_args[call] = packed(call.plain_args)
        running = start(lambda: self._run(call, limit, trace, recording, operation))
        meanwhile()
        return running.result()

    def record(self, call: Call, limit: Limit, max_steps: int) -> Recording:
        """It has an instance to itself, so it can change no other call."""
        recording = Recording(list(self.program.texts), max_steps)
        self.reset()
        ending = self.run(call, limit, "record", recording=recording).ending
        self.reset()
        recording.whole = ending in ("returned", "raised")
        return recording

    def switch_to(self, program: Program) -> None:
        """Run another program from now on. It saves a new instance, if none needs an import."""
        self.program, self._restarts = program, 0
        if program.modules or not self._instance or not start(self._loads_again).result():
            self.reset()

    def _loads_again(self) -> bool:
        assert self._instance
        self._instance.listener = loading = _Loading(self._instance, self.program)
        try:
            return self._load(self._instance, loading)
        except Stopped:
            return False

    def end_check(self) -> None:
        """The next check gets a new instance, unless that is costly and no data is at stake."""
        if self._last_loading < self._loading_limit / 10 or self._has_shared or self.program.files:
            self.reset()

    def reset(self) -> None:
        if instance := self._instance:
            self._instance, self._has_shared = None, False
            start(instance.close)

    def _run(
        self,
        call: Call,
        limit: Limit,
        trace: Trace,
        recording: Recording | None,
        operation: Operation | None,
    ) -> Reply:
        if self._allowance.left <= (0 if self._instance else self._last_loading):
            raise OutOfWork
        instance = self._instance = self._instance or self._loaded()
        fuel = int(min(limit.instructions, max(1, self._allowance.left)))
        instance.listener = exchange = _Exchange(instance, call, Reply(limit), self.program)
        reply = exchange.reply
        arguments = operation.request(instance) if operation else _packed_args[call]
        exchange.recording, exchange.operation = recording, operation
        self._has_shared |= bool(operation)
        if trace == "glance":
            instance.limit_memory(SWOLLEN_MEGABYTES)
            exchange.profile.bursts = 2
        try:
            if operation or len(arguments) > _SMALL:  # Unpacking is not the learner's work.
                free = _UNPACKING * len(arguments)
                instance.ask("share" if operation else "prepare", arguments, free + fuel)
                reply.cost, arguments = max(0, instance.used - free), ""
            options = packed((call.is_several, call.is_exact, trace, arguments))
            left = max(1, fuel - reply.cost)
            exchange.read(instance.ask("operate" if operation else "call", options, left))
            reply.cost += instance.used
        except Overflowed:
            reply.ending, reply.error, reply.cost = "raised", _TOO_DEEP, instance.used
            self.reset()
        except Stopped as stop:
            reply.ending, reply.cost = stop.ending, limit.instructions
        self._allowance.left -= instance.used
        if trace in ("profile", "glance"):
            reply.shares = exchange.profile.shares(instance.used)
            reply.depth = exchange.profile.depth
        if reply.ending not in ("returned", "raised"):
            self.reset()
        if reply.ending == "time" and fuel < limit.instructions and self._allowance.left <= 0:
            raise OutOfWork
        return reply

    def _loaded(self) -> Instance:
        while self._restarts <= MAX_RESTARTS:
            instance = Instance()
            instance.listener = loading = _Loading(instance, self.program)
            known = len(self._fatal)
            try:
                if self._load(instance, loading) and len(self._fatal) == known:
                    return instance
            except Stopped as stop:
                if loading.running:
                    why = _STOPPED.get(stop.ending, "crashed")
                    self._fatal.setdefault(loading.running, Skipped(why, was_stopped=True))
            # Start again without what was found fatal, so that every check meets the same state.
            instance.close()
            self._restarts += 1 if len(self._fatal) > known else MAX_RESTARTS + 1
        raise NotLoaded

    def _load(self, instance: Instance, loading: "_Loading") -> bool:
        program, left_out = self.program, set(self._fatal)
        stops = sum(skipped.was_stopped for skipped in self._fatal.values())
        if stops > MAX_STOPPED_STATEMENTS:
            left_out |= program.actions
        try:
            sizes = {name: path.stat().st_size for name, path in program.files.items()}
            request = packed((*program.without(left_out), program.texts, sizes, program.forbidden))
            said = instance.ask("load", request, self._loading_limit // (4 if stops else 1))
            loading.charge()
            for number, data in said["skipped"][:100]:
                place, error = program.places[number], _raised(data, program)
                is_forbidden = error.type == ForbiddenImport.__name__
                self.skipped[place] = Skipped(
                    _why(error), False, bool(refusal(error)), is_forbidden
                )
                if loading.costs[place] > COSTLY or error.type == "MemoryError":
                    self._fatal[place] = self.skipped[place]
                if error.type == "MemoryError":
                    break  # Later statements may have failed only for want of that memory.
            return bool(said["found"])
        except GARBLED:
            raise Stopped("garbled") from None
        finally:
            self._last_loading, self.printed = instance.used, loading.text
            self.loading_cost += instance.used
            self._allowance.left -= instance.used


class _Loading(Listener):
    """Follows the top-level code: which statement is running, and what each has cost."""

    def __init__(self, instance: Instance, program: Program) -> None:
        self._instance, self._program = instance, program
        self._charged = 0
        self.running: Place | None = None
        self.costs: Counter[Place | None] = Counter()
        self.text = ""

    def printed(self, text: str) -> None:
        self.text = (self.text + json.loads(text))[: plain.QUOTA]

    def fetch(self, name: str) -> str:
        return _fetched(self._program.files, name)

    def began(self, statement: int) -> None:
        self.charge()
        self.running = self._program.places[statement]

    def charge(self) -> None:
        used = self._instance.used
        self.costs[self.running] += used - self._charged
        self._charged = used


class _Exchange(Listener):
    """Serves one call, and fills in its reply."""

    def __init__(self, instance: Instance, call: Call, reply: Reply, program: Program) -> None:
        self._instance, self._call, self._program = instance, call, program
        self._labels = list(program.texts)
        self.reply, self.profile = reply, Profile(bursts=20)
        self.recording: Recording | None = None
        self.operation: Operation | None = None

    def ask(self, message: str) -> str:
        if not self.operation:
            raise Stopped("garbled")
        return self.operation.serve(message)

    def fetch(self, name: str) -> str:
        own = self.operation.files if self.operation else {}
        return _fetched({**self._program.files, **own}, name)

    def expand(self, word: str) -> str:
        word = json.loads(word)
        if not self._call.neighbours or not isinstance(word, str):
            raise Stopped("garbled")
        self._instance.requests -= 1  # These have a limit of their own.
        self.reply.expanded.append(word[:100])
        if len(self.reply.expanded) > self.reply.limit.expansions:
            raise Stopped("expansions")
        return packed(list(self._call.neighbours(word)))

    def began(self, statement: int) -> None:
        """A function may import one of the learner's files."""

    def printed(self, text: str) -> None:
        self.reply.printed = (self.reply.printed + json.loads(text))[: plain.QUOTA]

    def recorded(self, piece: str) -> None:
        if self.recording is None:
            raise Stopped("garbled")
        self.recording.receive(piece)

    def reached(self, cell: int, line: int, depth: int) -> int:
        return self.profile.reached(Place(self._labels[cell], line), depth, self._instance.used)

    def read(self, said: Any) -> None:
        reply = self.reply
        try:
            if "raised" in said:
                reply.error, reply.ending = _raised(said["raised"], self._program), "raised"
            if self.operation:
                self.operation.read(said, reply)
            elif not reply.error:
                reply.changed_arguments = bool(said["changed"])
                if isinstance(said["traced"], dict):
                    reply.watched = said["traced"]
                else:
                    reply.lines_run = min(int(said["traced"] or 0), reply.limit.instructions)
                reply.value = plain.decode(said["value"], exact=self._call.is_exact)
                reply.arguments = [plain.decode(arg, exact=True) for arg in said.get("args", ())]
        except GARBLED:
            raise Stopped("garbled") from None


def _fetched(files: Mapping[str, Path], name: str) -> str:
    """Only a name that was offered is looked up, so no other file can be reached."""
    if name not in files:
        raise Stopped("garbled")
    return files[name].read_bytes().decode("latin-1")


def _raised(data: Any, program: Program) -> Raised:
    own = [(label, line) for label, line in data["stack"][-40:] if label in program.texts]
    stack = [Place(label, line) for label, line in own if type(line) is int and 0 < line < 10**7]
    text = str(data["text"])[:300]
    if absent := re.fullmatch(r"No module named '(?!_?multiprocessing)(?:\w+\.)*(\w+)'", text):
        text += (
            f". If it is yours, the file {absent[1]}.py is missing. Of other people's modules, "
            "submissions get the standard library only"
        )
    return Raised(str(data["type"])[:60], text, stack, tuple(map(str, data["kinds"][:20])))


def _why(error: Raised) -> str:
    if error.type == "EOFError":
        return "called input()"
    if error.type == "SystemExit":
        return "called sys.exit()"
    if refusal(error):
        return f"met {ENGINE_LIMIT} ({error.type}: {error.text})"
    if error.type in ("ModuleNotFoundError", ForbiddenImport.__name__):
        return f"failed ({error.text})"
    return f"raised {error.type}" + (f": {error.text}" if error.text else "")
