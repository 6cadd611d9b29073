"""What if and Break it questions ask about the learner's function with one line changed."""

from collections.abc import Iterator
from typing import Any

from grader.engine.call import SECOND, Place
from grader.steps import Case, spell
from grader.tutor.quiz.question import Change, Question
from grader.tutor.quiz.runs import (
    CASES,
    MAX_ANSWER,
    MAX_TURNS,
    MAX_WORK,
    Subject,
    Version,
    WatchedRun,
    is_whole,
    is_wrong,
    studied,
)

MAX_CHANGES = 12
MAX_COST = SECOND // 2  # Of trying them, since some code builds a huge graph for any input.


class Changes:
    """The changes to one function. Each is run only when a question needs another."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._tried: list[tuple[Version, list[Case]]] = []
        self._untried = self._changes()
        self._cost = 0

    def close(self) -> None:
        for version, _ in self._tried:
            version.close()

    def what_ifs(self, may_be_easy: bool = False) -> Iterator[Question]:
        """What is returned with a line changed. "No route" is easy to guess, and so is one more."""
        easy: list[Any] = [-1, True, getattr(self._subject.rules, "nothing", None)]
        for version, case in ((one, case) for one, broken in self._altered() for case in broken):
            run, change = version.run(case.args), version.change
            value, taken = run.reply.value, {case, change and change.place}
            right = self._subject.own.run(case.args).reply.value
            is_one_more = isinstance(right, int) and value == right + 1
            is_easy = not value or value in easy or is_one_more or _is_a_start(value, case)
            if is_easy and not may_be_easy:
                continue
            is_fit = _can_be_traced(run) and is_whole(spell(value), MAX_ANSWER)
            if is_fit and not taken & self._subject.used and version.is_certain(case.args, _value):
                self._subject.used |= taken
                asks = f"{self._edit(version)} What does this call return now?"
                asks += f"\n{self._subject.quoted(case)}"
                yield Question(
                    "What if", self._subject.function, asks, spell(value), case.args, value, change
                )

    def break_its(self, may_be_easy: bool = False) -> Iterator[Question]:
        """An input that shows a change up. If most inputs would, it is easy to guess."""
        for most in (CASES - 1, CASES) if may_be_easy else (1, 2):
            for version, broken in self._altered():
                change = version.change
                if not change or change.place in self._subject.used or len(broken) > most:
                    continue
                for case in (case for case in broken if self._always_fails(version, case)):
                    if case in self._subject.used:
                        continue
                    self._subject.used |= {case, change.place}
                    yield self._break_it(version, case)
                    break

    def _break_it(self, version: Version, case: Case) -> Question:
        how = "is wrong" if self._subject.rules.can_judge else "is not what it was"
        task = f"Give an input to `{self._subject.name}` on which the answer {how}."
        asks = f"{self._edit(version)} {task}"
        given = spell(version.run(case.args).reply.value)
        right = spell(self._subject.own.run(case.args).reply.value)
        key = f"One input that breaks it, of many, is:\n{self._subject.quoted(case)}\n"
        key += f"It now returns {given}, in place of {right}."
        return Question(
            "Break it", self._subject.function, asks, key, case.args, change=version.change
        )

    def _altered(self) -> Iterator[tuple[Version, list[Case]]]:
        """Changes that never crash, each with the cases on which they search wrongly."""
        index = 0
        while index < len(self._tried) or self._try_another():
            yield self._tried[index]
            index += 1

    def _try_another(self) -> bool:
        if self._cost > MAX_COST or not (change := next(self._untried, None)):
            return False
        version, broken = self._subject.own.changed(change), list[Case]()
        costliest = max(self._subject.own.run(case.args).reply.cost for case in self._subject.cases)
        version.limit = version.limit._replace(instructions=4 * costliest)
        for case in self._subject.cases:
            own, run = self._subject.own.run(case.args), version.run(case.args)
            self._cost += run.reply.cost
            if not run.returned:
                broken = []
                break
            is_altered = run.counts != own.counts or not case.problem().is_search
            broken += [case] if is_altered and is_wrong(run, case, own) else []
        version.close()
        self._tried.append((version, broken))
        return True

    def _changes(self) -> Iterator[Change]:
        changes = [
            Change(Place(label, line), text, words)
            for label, code in self._subject.own.program.texts.items()
            for line, text, words in studied(label, code)["changes"]
            if (label, line) in self._subject.lines_run
        ]
        self._subject.rng.shuffle(changes)
        changes.sort(key=lambda change: not self._is_promising(change))
        yield from changes[:MAX_CHANGES]

    def _is_promising(self, change: Change) -> bool:
        """Most changes to a number or a sign end in a crash, or in no search at all."""
        old = self._subject.text(change.place)
        signs = "popleft", "pop(0", "break", " and ", " or "
        return bool(change.words) or any(old.count(x) != change.text.count(x) for x in signs)

    def _always_fails(self, version: Version, case: Case) -> bool:
        own = self._subject.own.run(case.args)
        return (
            version.is_certain(case.args, _value)
            and self._subject.own.is_certain(case.args, _value)
            and (is_wrong(version.run(case.args), case, own))
        )

    def _edit(self, version: Version) -> str:
        assert version.change
        subject, place = self._subject, version.change.place
        return f"Suppose that {version.change.told(subject.text(place), subject.line(place))}."


def _can_be_traced(run: WatchedRun) -> bool:
    return run.turns <= MAX_TURNS and run.counts.total() <= 2 * MAX_WORK


def _is_a_start(value: Any, case: Case) -> bool:
    """Whether the search got nowhere, and returns only what it began with."""
    return isinstance(value, list | tuple | dict) and len(value) == 1 and case.problem().is_search


def _value(run: WatchedRun) -> object:
    return run.reply.value
