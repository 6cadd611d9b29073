"""Sets questions of four kinds on one function, and only those that its runs make certain."""

import re
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import islice
from random import Random
from typing import Any

from grader.checks.cases import Case
from grader.checks.rules import Rules
from grader.checks.spelling import spell, spell_call
from grader.engine.call import Place
from grader.engine.reading import read
from grader.quiz.question import GROWTHS, Change, Question
from grader.quiz.runs import Run, Version, is_wrong

CASES = 6
MAX_TURNS = 10
MAX_WORK = 3000  # Statements: ten turns that each try every letter in three places.
MAX_CALL, MAX_ANSWER = 420, 70  # Characters.
MAX_CHANGES = 12
SIZES = 30, 60, 120
_ORDINALS = {1: "first", 2: "second", 3: "third", 4: "fourth", 5: "fifth"}


class Setter:
    def __init__(self, own: Version, rules: Rules, rng: Random) -> None:
        self.own, self._rules, self._rng = own, rules, rng
        self._function = own.function
        # As the learner wrote it, which may be LeetCode's name.
        self._name = own.submission.answers[own.function].definitions[-1].name
        self._tried: list[tuple[Version, list[Case]]] = []
        self._untried = self._changes()
        self._mentions: dict[str, list[Place]] = {}
        self._used: set[object] = set()  # Lines and calls, so that no key gives another away.

    def close(self) -> None:
        for version in [self.own, *(version for version, _ in self._tried)]:
            version.close()

    @cached_property
    def cases(self) -> list[Case]:
        drawn = (self._rules.to_trace(self._rng) for _ in range(3 * CASES))
        short = (case for case in drawn if _is_whole(self._call(case), MAX_CALL))
        distinct = {self._call(case): case for case in short}.values()
        return list(islice((case for case in distinct if self.own.run(case.args).returned), CASES))

    @cached_property
    def lines_run(self) -> set[Place]:
        return {place for case in self.cases for place in self.own.run(case.args).counts}

    def traces(self) -> Iterator[Question]:
        """What a variable holds, when a line has run a few times."""
        found = [(case, *one) for case in self.cases for one in _moments(self.own.run(case.args))]
        self._rng.shuffle(found)
        # Nobody can tell by hand how a heap is laid out.
        heaps = re.findall(r"heap\w+\(\s*([\w.]+)", "".join(self.own.program.texts.values()))
        found = [one for one in found if one[3] not in heaps]
        found.sort(key=lambda one: self._rank(self.own.run(one[0].args), *one[1:]))
        for case, place, turn, name in found:
            held = partial(_held, place=place, turn=turn, name=name)
            if not {case, (place, name)} & self._used and self.own.is_certain(case.args, held):
                self._used |= {case, (place, name)}
                yield self._trace(case, place, turn, name)

    def _mentioning(self, name: str) -> list[Place]:
        """The lines that mention a variable."""
        if name not in self._mentions:
            mentions = re.compile(rf"(?<![\w.]){re.escape(name)}\b").search
            self._mentions[name] = [p for p in self.lines_run if mentions(self._text(p))]
        return self._mentions[name]

    def _rank(self, run: Run, place: Place, turn: int, name: str) -> int:
        """Without the code, one would guess at a line that mentions the variable."""
        usual = [_held(run, at, n, name) for at in self._mentioning(name) for n in (turn, turn - 1)]
        is_usual = _held(run, place, turn, name) in usual
        is_left_over = not _held(run, place, 1, name)  # From an earlier turn of the loop.
        return _dullness(run, place, turn, name) + 3 * is_usual + 4 * is_left_over

    def _trace(self, case: Case, place: Place, turn: int, name: str) -> Question:
        run = self.own.run(case.args)
        [value] = _held(run, place, turn, name)
        order = ", from first to last" if isinstance(value, list) and value[1:] else ""
        when = f"{self._line(place)} has just finished for the {_ORDINALS[turn]} time"
        asks = f"In this call, {when}. What does `{name}` hold{order}?\n{self._quoted(case)}"
        so_far = ((n, _held(run, place, n, name)) for n in range(1, turn + 1))
        rows = [f"  after the {_ORDINALS[n]} time: {spell(held[0])}" for n, held in so_far if held]
        working = "\n".join([f"`{name}` at {self._line(place)}:", *rows])
        details: Any = {"places": [place], "variable": name, "turn": turn, "working": working}
        return Question("Trace", self._function, asks, spell(value), case.args, value, **details)

    def what_ifs(self, may_be_easy: bool = False) -> Iterator[Question]:
        """What is returned with a line changed. "No route" is easy to guess, and so is one more."""
        easy: list[Any] = [0, -1, None, [], {}, True, getattr(self._rules, "nothing", None)]
        for version, case in ((one, case) for one, broken in self._altered() for case in broken):
            run, change = version.run(case.args), version.change
            value, taken = run.reply.value, {case, change and change.place}
            right = self.own.run(case.args).reply.value
            is_one_more = isinstance(right, int) and value == right + 1
            if (value in easy or is_one_more or _is_a_start(value, case)) and not may_be_easy:
                continue
            is_fit = _can_be_traced(run) and _is_whole(spell(value), MAX_ANSWER)
            if is_fit and not taken & self._used and version.is_certain(case.args, _value):
                self._used |= taken
                asks = f"{self._edit(version)} What does this call return now?"
                asks += f"\n{self._quoted(case)}"
                yield Question(
                    "What if", self._function, asks, spell(value), case.args, value, change
                )

    def break_its(self, may_be_easy: bool = False) -> Iterator[Question]:
        """An input that shows a change up. If most inputs would, it is easy to guess."""
        for most in (CASES - 1, CASES) if may_be_easy else (1, 2):
            for version, broken in self._altered():
                change = version.change
                if not change or change.place in self._used or len(broken) > most:
                    continue
                for case in (case for case in broken if self._always_fails(version, case)):
                    if case in self._used:
                        continue
                    self._used |= {case, change.place}
                    yield self._break_it(version, case)
                    break

    def _break_it(self, version: Version, case: Case) -> Question:
        how = "is wrong" if self._rules.can_judge else "is not what it was"
        asks = f"{self._edit(version)} Give an input to `{self._name}` on which the answer {how}."
        given, right = (spell(one.run(case.args).reply.value) for one in (version, self.own))
        key = f"One input that breaks it, of many, is:\n{self._quoted(case)}\n"
        key += f"It now returns {given}, in place of {right}."
        return Question("Break it", self._function, asks, key, case.args, change=version.change)

    def costs(self) -> Iterator[Question]:
        """The busiest line, if it stands well clear of the others, and how its count grows."""
        cases = list(filter(None, map(self._rules.sized, SIZES)))
        runs = [self.own.run(case.args) for case in cases]
        if len(runs) < len(SIZES) or not all(run.returned and run.counts for run in runs):
            return
        last = [runs[-1], self.own.run(cases[-1].args, order=1)]
        busiest = _busiest(last[0], 0.8)
        is_clear = all(_busiest(run, share) == busiest for run in last for share in (0.8, 0.55))
        is_split = not all(_stands_alone(self._text(place)) for place in busiest)
        if not is_clear or is_split or 3 * len(busiest) > len(last[0].counts):
            return
        counts = [max(run.counts.values()) for run in runs]
        ratios = [more / less for less, more in zip(counts, counts[1:])]
        for growth in (n for n in GROWTHS if all(0.75 < ratio / n < 1.3 for ratio in ratios)):
            yield self._cost(cases[-1], busiest, growth, counts)

    def _cost(self, case: Case, busiest: list[Place], growth: int, counts: list[int]) -> Question:
        stage, more = case.stage(), "the input has twice as many items, and all else is the same"
        if stage.is_search and self._rules.growth:
            more = "a larger input lets it reach twice as many places, with as many neighbours each"
        large = "On a large input" + " with few shortest routes" * stage.every_route
        asks = (
            f"{large}, which line runs most often in a call of `{self._name}`? Each turn "
            "of a loop or a comprehension counts as a run of its line. If several tie, name one. "
            f"When {more}, does that line run {GROWTHS[1]}, {GROWTHS[2]}, or {GROWTHS[4]}?"
        )
        lines = " or ".join(map(self._line, busiest))
        key = f"{lines[0].upper()}{lines[1:]}; {GROWTHS[growth]}."
        figures = ", ".join(f"{count:,}" for count in counts)
        working = f"On three inputs, each twice the last, the busiest line ran {figures} times."
        return Question(
            "Cost", self._function, asks, key, case.args, growth, None, busiest, working=working
        )

    def _altered(self) -> Iterator[tuple[Version, list[Case]]]:
        """Changes that never crash, each with the cases on which they search wrongly."""
        index = 0
        while index < len(self._tried) or self._try_another():
            yield self._tried[index]
            index += 1

    def _try_another(self) -> bool:
        if not (change := next(self._untried, None)):
            return False
        version, broken = self.own.changed(change), list[Case]()
        costliest = max(self.own.run(case.args).reply.cost for case in self.cases)
        version.limit = version.limit._replace(instructions=4 * costliest)
        for case in self.cases:
            own, run = self.own.run(case.args), version.run(case.args)
            if not run.returned:
                broken = []
                break
            is_altered = run.counts != own.counts or not case.stage().is_search
            broken += [case] if is_altered and is_wrong(run, case, own) else []
        version.close()
        self._tried.append((version, broken))
        return True

    def _changes(self) -> Iterator[Change]:
        changes = [
            Change(Place(label, line), text, words)
            for label, code in self.own.program.texts.items()
            for line, text, words in (read("changes", label, code) or {}).get("changes", ())
            if (label, line) in self.lines_run
        ]
        self._rng.shuffle(changes)
        changes.sort(key=lambda change: not self._is_promising(change))
        yield from changes[:MAX_CHANGES]

    def _is_promising(self, change: Change) -> bool:
        """Most changes to a number or a sign end in a crash, or in no search at all."""
        old, signs = self._text(change.place), ("popleft", "pop(0", "break", " and ", " or ")
        return bool(change.words) or any(old.count(x) != change.text.count(x) for x in signs)

    def _text(self, place: Place) -> str:
        return self.own.submission.cells[place.label].line(place.line)

    def _always_fails(self, version: Version, case: Case) -> bool:
        own = self.own.run(case.args)
        return (
            version.is_certain(case.args, _value)
            and self.own.is_certain(case.args, _value)
            and (is_wrong(version.run(case.args), case, own))
        )

    def _call(self, case: Case) -> str:
        return spell_call(self._name, case.args)

    def _quoted(self, case: Case) -> str:
        return "\n".join(f"  {line}" for line in self._call(case).split("\n"))

    def _line(self, place: Place) -> str:
        file = place.label.rpartition("/")[2]
        return f"line {place.line}" + (f" of {file}" if len(self.own.program.texts) > 1 else "")

    def _edit(self, version: Version) -> str:
        assert version.change
        place = version.change.place
        return f"Suppose that {version.change.told(self._text(place), self._line(place))}."


def _moments(run: Run) -> Iterator[tuple[Place, int, str]]:
    for place, moments in run.moments.items():
        for turn, (work, values) in enumerate(moments, start=1):
            for name, value in values.items() if work <= MAX_WORK // 2 else ():
                if _is_whole(text := spell(value), MAX_ANSWER) and text.isprintable():
                    yield place, turn, name


def _dullness(run: Run, place: Place, turn: int, name: str) -> int:
    """Least for a collection of a few items, which the line has been changing for some turns."""
    [value] = _held(run, place, turn, name)
    is_changing = turn > 1 and _held(run, place, turn - 1, name) != [value]
    size = len(value) if isinstance(value, list | set | dict) else 0
    is_a_detail = run.counts[place] > 2 * MAX_TURNS
    return 4 * (not is_changing) + 2 * (size < 2) + is_a_detail + (turn < 3) + 4 * (not value)


def _held(run: Run, place: Place, turn: int, name: str) -> list[Any]:
    """The value, in a list that is empty if there is none."""
    moments = run.moments.get(place, [])[turn - 1 : turn]
    return [moment.values[name] for moment in moments if name in moment.values]


def _busiest(run: Run, share: float) -> list[Place]:
    most = max(run.counts.values(), default=0)
    return sorted(place for place, count in run.counts.items() if count > share * most)


def _stands_alone(line: str) -> bool:
    """If a comprehension has several lines, it is not plain which of them a turn belongs to."""
    is_closed = sum(map(line.count, "([{")) == sum(map(line.count, ")]}"))
    return is_closed and (not line.lstrip().startswith("for ") or ":" in line.rpartition("]")[2])


def _can_be_traced(run: Run) -> bool:
    return run.turns <= MAX_TURNS and run.counts.total() <= 2 * MAX_WORK


def _is_a_start(value: Any, case: Case) -> bool:
    """Whether the search got nowhere, and returns only what it began with."""
    return isinstance(value, list | dict) and len(value) == 1 and case.stage().is_search


def _is_whole(text: str, room: int) -> bool:
    return len(text) <= room and "…" not in text and "<" not in text


def _value(run: Run) -> object:
    return run.reply.value
