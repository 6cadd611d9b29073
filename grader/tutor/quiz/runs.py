"""The function that a quiz asks about: its inputs, its runs, and what is certain about them."""

import ast
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from grader.engine.call import SECOND, ExactCall, Limit, Place, Reply
from grader.engine.guest import plain
from grader.engine.instance import GARBLED
from grader.engine.reading import read
from grader.engine.runner import NotLoaded
from grader.steps import Args, Case, Rules
from grader.steps.cases import NoAnswer
from grader.steps.spelling import spell_call
from grader.submission.answers import Submission
from grader.submission.program import runner_for
from grader.tutor.quiz.question import Change

LIMIT = Limit(SECOND // 4, 2000)
ORDERS = 16  # In which the sets are tried, where their order may matter.
CASES = 6
MAX_TURNS = 10
MAX_WORK = 3000  # Statements: ten turns that each try every letter in three places.
MAX_CALL, MAX_ANSWER = 420, 70  # Characters.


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


class Subject:
    """One passing function of the learner's, and what has been asked about it so far."""

    def __init__(self, own: Version, rules: Rules, rng: Random) -> None:
        self.own, self.rules, self.rng = own, rules, rng
        self.function = own.function
        # As the learner wrote it, which may be LeetCode's name.
        self.name = own.submission.answers[own.function].definitions[-1].name
        self.used: set[object] = set()  # Lines and calls, so that no key gives another away.

    @cached_property
    def cases(self) -> list[Case]:
        drawn = (self.rules.to_trace(self.rng) for _ in range(3 * CASES))
        short = (case for case in drawn if is_whole(self._call(case), MAX_CALL))
        distinct = {self._call(case): case for case in short}.values()
        return list(islice((case for case in distinct if self.own.run(case.args).returned), CASES))

    @cached_property
    def lines_run(self) -> set[Place]:
        return {place for case in self.cases for place in self.own.run(case.args).counts}

    def text(self, place: Place) -> str:
        """Give a line's code, without its comment."""
        lines = studied(place.label, self.own.program.texts[place.label])["lines"]
        return str(lines[place.line - 1]).strip()

    def line(self, place: Place) -> str:
        file = place.label.rpartition("/")[2]
        return f"line {place.line}" + (f" of {file}" if len(self.own.program.texts) > 1 else "")

    def quoted(self, case: Case) -> str:
        return "\n".join(f"  {line}" for line in self._call(case).split("\n"))

    def _call(self, case: Case) -> str:
        return spell_call(self.name, case.args)


def studied(label: str, code: str) -> Any:
    """Give what `engine/guest/changes.py` finds in a file."""
    unread = {"changes": [], "functions": [], "asides": [], "lines": code.split("\n")}
    return read("changes", label, code) or unread


def is_whole(text: str, room: int) -> bool:
    """Whether a value, as it is spelt, fits its room with nothing left out."""
    return len(text) <= room and "…" not in text and "<" not in text
