"""Calls one function of a submission, starting a new child whenever one is needed."""

from typing import Any

from grader.runner.call import Call, Place, Raised, Reply
from grader.runner.conversation import Conversation
from grader.runner.launcher import Launcher
from grader.runner.limits import Pace
from grader.runner.program import Program

TOP_LEVEL_SECONDS = 2.0  # For all of a program's top-level code.
PATIENCE = 2  # After this many restarts, only definitions are run.
MAX_RESTARTS = 6  # For one function.

_LOADING = Call((), TOP_LEVEL_SECONDS, expansions=0)
_STOPPED = {"time": "did not end", "waiting": "kept waiting", "memory": "used too much memory"}


class NotLoaded(Exception):
    """The top-level code ran, and left no function to call."""


class Runner:
    def __init__(
        self, launcher: Launcher, program: Program, pace: Pace, fatal: dict[Place, str]
    ) -> None:
        """`fatal` holds the statements that ended a child. A submission's runners share it."""
        self._launcher = launcher
        self._program = program
        self._pace = pace
        self._fatal = fatal
        self._child: Conversation | None = None
        self.skipped: dict[Place, str] = dict(program.uncompiled)
        self.loading_cost = 0.0
        self._restarts = 0

    def run(self, call: Call, count_lines: bool = False) -> Reply:
        """Make the call in the current child, which remembers earlier calls until `reset`."""
        child = self._child if self._child and self._child.alive else self._start()
        limit = self._pace.scaled(call.seconds)
        return child.ask((call.packed, count_lines), call, limit)

    def reset(self) -> None:
        if self._child and self._child.alive:
            self._child.stop()

    def _start(self) -> Conversation:
        while self._restarts <= MAX_RESTARTS:
            self._child = child = Conversation(self._launcher.start(), self._program.labels)
            child.wait_until_ready()
            reply, number = self._load(child)
            if reply.ending == "returned" and reply.value:
                return child
            if child.alive or number is None or self._program.places[number] in self._fatal:
                break
            self._fatal[self._program.places[number]] = _STOPPED.get(reply.ending, "crashed")
            self._restarts += 1
        self.reset()
        raise NotLoaded

    def _load(self, child: Conversation) -> tuple[Reply, int | None]:
        """Returns how loading ended, and the number of the last statement that began."""
        begun: list[int | None] = [None]

        def listen(kind: str, content: Any) -> None:
            if kind == "statement":
                begun[0] = range(len(self._program.places))[int(content)]
            else:
                self.skipped[self._program.places[int(content[0])]] = _why(child.raised(content[1]))

        left_out = set(self._fatal)
        if len(self._fatal) > PATIENCE:
            left_out |= self._program.actions()
        limit = self._pace.scaled(TOP_LEVEL_SECONDS)
        reply = child.ask(self._program.without(left_out), _LOADING, limit, listen)
        self.loading_cost += reply.cost
        return reply, begun[0]


def _why(error: Raised) -> str:
    if error.type == "EOFError":
        return "called input()"
    if error.type == "SystemExit":
        return "called sys.exit()"
    if error.type == "ModuleNotFoundError":
        return f"failed ({error.text}; submissions get the standard library only)"
    return f"raised {error.type}" + (f": {error.text}" if error.text else "")
