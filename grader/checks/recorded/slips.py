"""Slips in Python itself that a recording shows, in any step."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from grader.checks.recorded.search import RecordedSearch
from grader.engine.recording import Box, Step, flattened, shown

_METHODS = "append|appendleft|extend|insert|reverse|sort|add|update|remove|discard"
_IN_PLACE = rf"((?:[\w.\[\]]|\(\w*\))+\.({_METHODS}))\("


class Slip(NamedTuple):
    time: int
    mistake: str | None
    sentence: str
    advice: str


def first_slip(search: RecordedSearch) -> Slip | None:
    finders = (
        _none_from_a_method,
        _word_taken_apart,
        _shared_list,
        _early_return,
        _item_skipped,
        _half_a_swap,
        _sign_for_a_sum,
    )
    return min(
        filter(None, (next(find(search), None) for find in finders)), default=None, key=_when
    )


def endless_loop(search: RecordedSearch) -> Slip | None:
    """A `while` or a recursion that comes back to the same values, and takes no more nodes."""
    first = search.takes[-1].time if search.takes else 0
    seen: Counter[object] = Counter()
    for time, step in enumerate(search.steps[first:], first):
        line = search.line(step.place)
        is_a_while = step.event == "line" and line.startswith("while")
        recurs = step.event == "call" and len(step.stack) > 10
        if is_a_while or recurs:
            named = tuple(v for v in step.variables.items() if v[0] in re.findall(r"\w+", line))
            named = tuple(v for v in named if getattr(v[1], "kind", "") not in ("list", "dict"))
            seen[step.place, named] += 1
            if seen[step.place, named] == 5:
                values = " and ".join(f"`{name}` is {shown(value, 60)}" for name, value in named)
                again = f"This line runs again and again{values and ' while '}{values}."
                links = [
                    n for n, v in step.variables.items() if isinstance(v, Box) and v.kind == "dict"
                ]
                where = f" `{links[0]}` is {shown(step.variables[links[0]], 120)}." if links else ""
                return Slip(time, None, again + where, "What should change, to end it?")
    return None


def _when(slip: Slip) -> int:
    return slip.time


def _none_from_a_method(search: RecordedSearch) -> Iterator[Slip]:
    for time, step in enumerate(search.steps):
        if step.event == "line" and step.changed or step.event == "return":
            line = search.line(step.place)
            used = (
                "(" in line
                and "." in line
                and re.search(rf"(?:^return |[^=!<>]= *|\(|, *){_IN_PLACE}", line)
            )
            if used and _has_none(step, returned=line.startswith("return")):
                is_answer = step.event == "return" and search.steps[-1].value is None
                yield Slip(
                    time,
                    "wrong-type" if is_answer else None,
                    f"`{used[1]}()` gives None, and that is what this line uses.",
                    f"`{used[2]}()` changes the collection where it is, and gives nothing back. "
                    "Call it on a line of its own, and then use the collection.",
                )


def _has_none(step: Step, returned: bool) -> bool:
    if returned:
        return step.event == "return" and _holds_none(step.value)
    return any(_holds_none(step.stack[level].variables[name]) for level, name in step.changed)


def _holds_none(value: Any) -> bool:
    return value is None or isinstance(value, Box) and any(map(_holds_none, value.values))


def _word_taken_apart(search: RecordedSearch) -> Iterator[Slip]:
    for time, name, value in _collections_changed(search):
        step = search.steps[time]
        made = re.search(r"\b(?:deque|extend|update)\((\w+)\)|\+= *(\w+)$", search.line(step.place))
        given = made[1] or made[2] if made else ""
        word = step.variables.get(given)
        if type(word) is str and len(word) > 1 and set(word) <= set(value.items or ()):
            yield Slip(
                time,
                None,
                f"`{name}` gets the letters of {shown(word)}: it is now {shown(value, 80)}.",
                f"This goes through `{given}` item by item. To keep the word whole, put it in a "
                f"list: `[{given}]`.",
            )


def _collections_changed(search: RecordedSearch) -> Iterator[tuple[int, str, Box]]:
    for time, step in enumerate(search.steps):
        for level, changed in step.changed:
            if isinstance(value := step.stack[level].variables[changed], Box):
                parts = flattened({changed: value})
                yield from ((time, name, part) for name, part in parts if isinstance(part, Box))


def _shared_list(search: RecordedSearch) -> Iterator[Slip]:
    known: dict[int, Box] = {}
    changed: set[int] = set()
    returned = getattr(search.steps[-1].value, "identity", 0) if search.steps else 0
    answer = {box.identity for box in _lists_in(search.steps[-1].value)} if search.steps else set()

    def matters(old: Box, new: Box) -> bool:
        was_a_route = old.kind == "list" and {*old.values[:1], *old.values[-1:]} == search.ends
        is_kept = new.identity in answer or was_a_route and bool(search.stage.claimed)
        return new.identity == returned or new.size < old.size and is_kept

    for time, name, value in _collections_changed(search):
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
    return Slip(time, "shared-list", sentence, advice)


def _lists_in(value: Any) -> Iterator[Box]:
    for item in value.values if isinstance(value, Box) and not value.is_object else ():
        if isinstance(item, Box):
            if item.kind in ("list", "set") and item.items is not None:
                yield item
            yield from _lists_in(item)


def _early_return(search: RecordedSearch) -> Iterator[Slip]:
    for time, step in enumerate(search.steps):
        loop = search.cells[step.place.label].structure.hasty_returns.get(step.place.line)
        if step.event == "return" and loop:
            yield Slip(
                time,
                "early-return",
                f"The function returns in the first turn of the loop on line {loop}.",
                "Every way through that loop ends in a `return`, so it never gets a second turn. "
                "The `return` for when nothing more is found belongs after the loop: look at its "
                "indentation.",
            )


def _item_skipped(search: RecordedSearch) -> Iterator[Slip]:
    for time, name, value in _collections_changed(search):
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
                    yield Slip(
                        time,
                        None,
                        f"This shortens `{name}` while line {first} is going through it, so the "
                        f"loop skips {shown(before[before.index(item) + 1], 60)}.",
                        f"Go through a copy, `list({name})`, or remove the items after the loop.",
                    )


def _half_a_swap(search: RecordedSearch) -> Iterator[Slip]:
    for time, pair in enumerate(pairwise(search.steps), start=1):
        lines = "\n".join(search.line(step.place) for step in pair)
        if names := re.fullmatch(r"([\w.]+) = ([\w.]+)\n\2 = \1", lines):
            a, b = names.groups()
            sentence = f"This changes nothing: the line before has made `{a}` the same as `{b}`."
            yield Slip(time, None, sentence, f"Swap them in one line: `{a}, {b} = {b}, {a}`.")


def _sign_for_a_sum(search: RecordedSearch) -> Iterator[Slip]:
    for time, step in enumerate(search.steps):
        if typed := re.fullmatch(r"([\w.]+) =\+ (\w+)", search.line(step.place)):
            name, amount = typed.groups()
            sentence = f"This sets `{name}` to {amount}, whatever it was."
            yield Slip(time, None, sentence, f"To add to it, write `{name} += {amount}`.")
