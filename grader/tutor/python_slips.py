"""Finds slips in Python itself that a recording shows, in any step."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any

from grader.engine.recording import Box, RecordedStep, flattened, shown
from grader.recording.search import RecordedSearch
from grader.tutor.evidence import Detector, Evidence, Finding

Slip = tuple[int, str, str]  # The step of the line at fault, what was seen, and advice.
Finder = Callable[[RecordedSearch], Iterator[Slip]]

_METHODS = "append|appendleft|extend|insert|reverse|sort|add|update|remove|discard"
_IN_PLACE = rf"((?:[\w.\[\]]|\(\w*\))+\.({_METHODS}))\("


def _detector(id: str | None = None) -> Callable[[Finder], Detector]:
    """Make a detector of a function that gives each slip of one kind in a recording."""

    def detect(find: Finder, evidence: Evidence) -> Finding | None:
        if not evidence.failure.right and (search := evidence.search):
            for time, seen, advice in find(search):
                return Finding(id, search.steps[time].place, seen, advice, time)
        return None

    return lambda find: partial(detect, find)


@_detector()
def endless_loop(search: RecordedSearch) -> Iterator[Slip]:
    """A `while` or a recursion comes back to the same values, and takes no more nodes."""
    first = search.takes[-1].time if search.takes else 0
    seen: Counter[object] = Counter()
    for time, step in enumerate([] if search.recording.whole else search.steps[first:-1], first):
        is_a_while = step.event == "line" and search.line(step.place).startswith("while")
        if is_a_while or step.event == "call" and len(step.stack) > 10:
            named = [
                pair for pair in step.variables.items() if pair[0] in search.names_on(step.place)
            ]
            state = tuple(pair for pair in named if getattr(pair[1], "kind", "") != "list")
            seen[step.place, state] += 1
            if seen[step.place, state] == 5:
                values = search.values_at(time, search.steps[time + 1].place)
                again = f"This line runs again and again.\n{values}"
                yield time, again.strip(), "What should change, to end it?"


@_detector()
def none_from_a_method(search: RecordedSearch) -> Iterator[Slip]:
    for time, step in enumerate(search.steps):
        line = search.line(step.place) if step.changed or step.event == "return" else ""
        used = "." in line and re.search(rf"(?:^return |[^=!<>]= *|\(|, *){_IN_PLACE}", line)
        if used and _has_none(step, returned=line.startswith("return")):
            advice = (
                f"`{used[2]}()` changes the collection where it is, and gives nothing back. "
                "Call it on a line of its own, and then use the collection."
            )
            yield time, f"`{used[1]}()` gives None, and that is what this line uses.", advice


def _has_none(step: RecordedStep, returned: bool) -> bool:
    if returned:
        return step.event == "return" and _holds_none(step.value)
    return any(_holds_none(step.stack[level].variables[name]) for level, name in step.changed)


def _holds_none(value: Any) -> bool:
    return value is None or isinstance(value, Box) and any(map(_holds_none, value.values))


@_detector()
def word_taken_apart(search: RecordedSearch) -> Iterator[Slip]:
    """A word is handed to something that goes through it, and its letters are kept as words."""
    maker = r"\b(?:deque|extend|update|list|set)\(\(?(\w+)[,)]|\+= *(\w+)$"
    for time, name, value in search.changed_collections():
        step = search.steps[time]
        made = re.search(maker, search.line(step.place))
        given = made[1] or made[2] if made else ""
        inner = (item for box in _lists_in(value) for item in box.values)
        word, items = step.variables.get(given), {*value.values, *inner}
        if not made or type(word) is not str or len(word) < 2:
            continue
        is_found_again = word in (take.node for take in search.repeats)
        asked = (step.value for step in search.steps if step.event == "asked")
        is_searched_from = not set(word).isdisjoint([*asked, *(t.node for t in search.takes)])
        if made[0].startswith("set") and not (is_found_again or is_searched_from):
            continue  # It has done no harm.
        if made[0].endswith(",") and word in items and value.kind == "deque":
            advice = "To hold a pair as one item, put it in a list: deque([(a, b)])."
            yield time, f"`{name}` gets each part by itself: it is {shown(value, 80)}.", advice
        # A list of a word's letters is right, if they are to be changed and joined again.
        elif set(word) <= items and not (made[0].startswith("list") and _is_joined(search, name)):
            advice = f"To keep the word whole, put it in a list: `[{given}]`."
            yield time, f"`{name}` gets the letters of {shown(word)}: {shown(value, 80)}.", advice


def _is_joined(search: RecordedSearch, name: str) -> bool:
    """Whether a line that ran does more with the list than take items from it."""
    lines = map(search.line, {step.place for step in search.steps})
    return not any(re.search(rf"\bfor \w+ in {name}:|\b{name}\.pop\(", line) for line in lines)


@_detector("shared-list")
def shared_list(search: RecordedSearch) -> Iterator[Slip]:
    known: dict[int, Box] = {}
    changed: set[int] = set()
    returned = getattr(search.steps[-1].value, "identity", 0) if search.steps else 0
    answer = {box.identity for box in _lists_in(search.steps[-1].value)} if search.steps else set()

    def matters(old: Box, new: Box) -> bool:
        was_a_route = old.kind == "list" and {*old.values[:1], *old.values[-1:]} == search.ends
        is_kept = new.identity in answer or was_a_route and bool(search.problem.claimed)
        return new.identity == returned or new.size < old.size and is_kept

    for time, name, value in search.changed_collections():
        boxes = list(_lists_in(value))
        places = Counter(box.identity for box in boxes)
        for box in boxes:
            old, known[box.identity] = known.get(box.identity, box), box
            if old != box:
                changed.add(box.identity)
            if places[box.identity] > 1 and box.identity in changed:
                what = f"`{name}` holds one and the same list {places[box.identity]} times"
                yield _shared(time, f"{what}, so a change to it shows in each place.")
            elif old != box and matters(old, box) and _came_whole(search, box):
                change = f"from {shown(old, 80)} to {shown(box, 80)}"
                before = dict(flattened(search.steps[time - 1].variables)).get(name, value)
                if box.identity in {held.identity for held in _lists_in(before)}:
                    what = f"This also changes what is in `{name}`, {change}: it is the same list."
                else:
                    what = f"`{name}` gets a list that it has held before, changed {change}."
                yield _shared(time, what)


def _came_whole(search: RecordedSearch, box: Box) -> bool:
    """It is not a part of the input, which the caller may share."""
    given = (found for value in search.steps[0].variables.values() for found in _lists_in(value))
    return box.identity not in {found.identity for found in given}


def _shared(time: int, sentence: str) -> Slip:
    advice = (
        "One list stands for many. Storing a list, `[row] * n` and `dict.fromkeys(keys, [])` make "
        "no copy. Make a new list for each place, as `path + [word]` or a comprehension does."
    )
    return time, sentence, advice


def _lists_in(value: Any) -> Iterator[Box]:
    for item in value.values if isinstance(value, Box) and not value.is_object else ():
        if isinstance(item, Box):
            if item.kind in ("list", "set") and item.items is not None:
                yield item
            yield from _lists_in(item)


@_detector("early-return")
def early_return(search: RecordedSearch) -> Iterator[Slip]:
    for time, step in enumerate(search.steps):
        loop = search.cells[step.place.label].structure.hasty_returns.get(step.place.line)
        if step.event == "return" and loop:
            advice = (
                "Every way through that loop ends in a `return`, so it never gets a second turn. "
                "The `return` for when nothing more is found belongs after the loop: look at its "
                "indentation."
            )
            yield (
                time,
                f"The function returns in the first turn of the loop on line {loop}.",
                advice,
            )


@_detector()
def item_skipped(search: RecordedSearch) -> Iterator[Slip]:
    for time, name, value in search.changed_collections():
        step = search.steps[time]
        removal = re.match(rf"{re.escape(name)}\.remove\((\w+)\)", search.line(step.place))
        if not removal or value.kind != "list":
            continue
        before = dict(flattened(search.steps[time - 1].variables))[name].values
        item, header = step.variables.get(removal[1]), f"for {removal[1]} in {name}:"
        for first, last in search.cells[step.place.label].structure.loops:
            loop = step.place._replace(line=first)
            if search.line(loop) == header and first < step.place.line <= last:
                later = (s for s in search.steps[time:] if len(s.stack) == len(step.stack))
                turn = next((s for s in later if not first < s.place.line <= last), step)
                if turn.place == loop and item in before[:-1]:
                    seen = (
                        f"This shortens `{name}` while line {first} is going through it, so the "
                        f"loop skips {shown(before[before.index(item) + 1], 60)}."
                    )
                    yield time, seen, f"Go through a copy, `list({name})`, or remove items later."


@_detector()
def half_a_swap(search: RecordedSearch) -> Iterator[Slip]:
    for time, pair in enumerate(pairwise(search.steps), start=1):
        lines = "\n".join(search.line(step.place) for step in pair)
        if names := re.fullmatch(r"([\w.]+) = ([\w.]+)\n\2 = \1", lines):
            a, b = names.groups()
            seen = f"This changes nothing: the line before has made `{a}` the same as `{b}`."
            yield time, seen, f"Swap them in one line: `{a}, {b} = {b}, {a}`."


@_detector()
def sign_for_a_sum(search: RecordedSearch) -> Iterator[Slip]:
    for time, step in enumerate(search.steps):
        if typed := re.fullmatch(r"([\w.]+) =\+ (\w+)", search.line(step.place)):
            name, amount = typed.groups()
            seen = f"This sets `{name}` to {amount}, whatever it was."
            yield time, seen, f"To add to it, write `{name} += {amount}`."


@_detector()
def reset_in_a_loop(search: RecordedSearch) -> Iterator[Slip]:
    """What the answer is made from is emptied inside a loop, before anything has used it."""
    last, unused = search.steps[-1], set[str]()
    wanted = search.names_on(search.last_test()) + search.names_on(last.place)
    for time, step in enumerate(search.steps if last.event == "return" else ()):
        line, names = search.line(step.place), search.names_on(step.place)
        for name in (name for name in wanted if name in names):
            was = search.steps[time - 1].variables.get(name)
            if re.fullmatch(rf"{name} = (0|\[\]|\{{\}}|set\(\))", line) and name in unused:
                seen = f"This throws away what `{name}` held, which was {shown(was, 80)}."
                yield time, seen, "Set it once, before the loop that adds to it."
            elif not re.match(rf"{name}( \+?= |\.(append|add|extend)\(|\[.*\] = )", line):
                unused.discard(name)
            elif len(step.stack) == 1 and getattr(now := step.variables.get(name), "size", now):
                unused.add(name)


@_detector()
def never_emptied(search: RecordedSearch) -> Iterator[Slip]:
    """An endless loop moves on to the next level, which is the very list that it has."""
    for time, step in enumerate([] if search.recording.whole else search.steps[1:], start=1):
        if names := re.fullmatch(r"(\w+) = (\w+)", search.line(step.place)):
            this, following = (search.steps[time - 1].variables.get(n) for n in names.groups())
            if isinstance(this, Box) and this == following and this.identity and this.size:
                seen = f"This changes nothing: `{names[1]}` and `{names[2]}` are already the same."
                advice = f"`{names[2]}` is never emptied. Make it afresh in each turn of the loop."
                yield time, seen, advice


@_detector()
def method_not_called(search: RecordedSearch) -> Iterator[Slip]:
    for time, step in enumerate(search.steps):
        typed = re.fullmatch(r"([\w, ]+) = (\w+\.(popleft|pop))", search.line(step.place))
        is_called_later = typed and any(f"{typed[1]}(" in c.text for c in search.cells.values())
        if typed and not is_called_later:
            seen = f"`{typed[2]}` is the method itself, and takes nothing out."
            yield time, seen, f"Call it, with round brackets: `{typed[2]}()`."
