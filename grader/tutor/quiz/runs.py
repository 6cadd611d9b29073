"""Runs a function, or a changed copy of it, and tells what is certain about the run."""

import ast
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from grader.engine.call import SECOND, ExactCall, Limit, Place, Reply
from grader.engine.guest import plain
from grader.engine.instance import GARBLED
from grader.engine.reading import read
from grader.engine.runner import NotLoaded
from grader.steps.cases import Args, Case, NoAnswer
from grader.submission.answers import Submission
from grader.submission.program import runner_for
from grader.tutor.quiz.question import Change

LIMIT = Limit(SECOND // 4, 2000)
ORDERS = 16  # In which the sets are tried, where their order may matter.


class Snapshot(NamedTuple):
    """A statement has just run."""

    work: int  # How many have begun so far.
    values: dict[str, Any]  # Of its function's variables, and any others that it mentions.


class WatchedRun(NamedTuple):
    reply: Reply
    counts: Counter[Place]  # How often each line ran, or the innermost part of it.
    turns: int  # Of the `while` loop that went round most.
    moments: dict[Place, list[Snapshot]]
    met_a_set: bool

    @property
    def returned(self) -> bool:
        return self.reply.ending == "returned"


class Version:
    """The learner's function as it is, or with one line changed."""

    def __init__(self, submission: Submission, function: str, change: Change | None = None) -> None:
        self.submission, self.function, self.change = submission, function, change
        self._runner = runner_for(submission, function, self._compiled)
        self.program = self._runner.program
        self._runs: dict[tuple[str, int], WatchedRun] = {}
        self.keeps_state = False  # As a cache does, so that each run needs a new instance.
        self.limit = LIMIT

    def changed(self, change: Change) -> "Version":
        other = Version(self.submission, self.function, change)
        other.keeps_state = self.keeps_state
        return other

    def close(self) -> None:
        self._runner.reset()

    def run(self, args: Args, order: int = 0) -> WatchedRun:
        if (key := (_identity(args), order)) not in self._runs:
            is_first = not self._runs
            self._runs[key] = run = self._run(args, order)
            if is_first and not self.change and self._run(args, order).counts != run.counts:
                self.keeps_state = True
        return self._runs[key]

    def in_every_order(self, args: Args) -> Iterator[WatchedRun]:
        """The first two have their sets in opposite orders."""
        is_loose = self.run(args).met_a_set or self._draws_lots
        return (self.run(args, order) for order in range(ORDERS if is_loose else 1))

    def is_certain(self, args: Args, fact: Callable[[WatchedRun], object]) -> bool:
        first = fact(self.run(args))
        return all(run.returned and fact(run) == first for run in self.in_every_order(args))

    @cached_property
    def _draws_lots(self) -> bool:
        return any("random" in text for text in self.program.texts.values())

    def _compiled(self, label: str, text: str) -> Any:
        return read("watched", label, self.change.made_in(label, text) if self.change else text)

    def _run(self, args: Args, order: int) -> WatchedRun:
        if self.keeps_state:
            self._runner.reset()
        reply = Reply(self.limit, "crashed")
        with suppress(NotLoaded):
            reply = self._runner.run(ExactCall(args), self.limit, order)
        with suppress(*GARBLED, SyntaxError):  # The learner's code can write to the host too.
            return _read(reply)
        reply.ending = "garbled" if reply.ending == "returned" else reply.ending
        return WatchedRun(reply, Counter(), 0, {}, False)


def is_wrong(run: WatchedRun, case: Case, own: WatchedRun) -> bool:
    """Where the right answer is not known, that of the learner's passing code stands for it."""
    if not run.returned:
        return True
    if case.is_exact or isinstance(case.expected, NoAnswer):
        value = run.reply.value
        is_known = not isinstance(case.expected, NoAnswer)
        return value != own.reply.value and not (is_known and case.rules.accepts(case, value))
    return not case.rules.accepts(case, plain.decode(plain.encode(run.reply.value)))


def _identity(args: Args) -> str:
    return repr([sorted(arg, key=repr) if isinstance(arg, set) else arg for arg in args])


@lru_cache(maxsize=2000)
def _value_of(literal: str) -> Any:
    """Most variables hold the same from one line to the next, and from one run to the next."""
    return ast.literal_eval(literal)


def _read(reply: Reply) -> WatchedRun:
    counts: Counter[Place] = Counter()
    turns = 0
    for label, line, _, kind, count in reply.watched["counts"]:
        place = Place(str(label), int(line))
        counts[place] = max(counts[place], int(count))
        turns = max(turns, count if kind == "while" else 0)
    moments = {
        Place(str(label), int(line)): [
            Snapshot(int(work), {str(n): _value_of(text) for n, text in texts.items()})
            for work, texts in seen
        ]
        for label, line, seen in reply.watched["seen"]
    }
    return WatchedRun(reply, counts, turns, moments, bool(reply.watched["met_a_set"]))
