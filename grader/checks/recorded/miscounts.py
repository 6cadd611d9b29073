"""Wrong moves in which a node is given the wrong distance."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from grader.checks.recorded.ground import Ground, WrongMove
from grader.checks.recorded.holders import Holder
from grader.engine.recording import shown


def kept_numbers(ground: Ground, answer: Any) -> Iterator[WrongMove]:
    """A node is kept with a number that is not its distance, counted as for the start."""
    for holder in ground.search.seeded:
        root = holder.arrivals.get(ground.takes[0].node)
        if not root or len(root[1].numbers) != 1 or not _comes_from(answer, holder):
            continue
        [base] = root[1].numbers
        for node, (time, entry) in holder.arrivals.items():
            right = base + ground.depth.get(node, 0)
            is_mended = isinstance(answer, dict) and answer.get(node) == right
            if node in ground.depth and not is_mended and entry.numbers[:1] not in ((), (right,)):
                sentence = (
                    f"{node} gets the number {entry.numbers[0]} in `{holder.name}`. It is "
                    f"{ground.away(node)}, which has {base}, so it should get {right}."
                )
                yield WrongMove(time, "number", (node,), sentence)


def overwritten(ground: Ground) -> Iterator[WrongMove]:
    """A node's parent, or its number, is replaced by a worse one."""
    for holder in ground.search.working:
        for old, new in pairwise(v for v in holder.versions if v.box.kind == "dict"):
            before = dict(old.box.items or ()) if old.box.identity == new.box.identity else {}
            for key, now in new.box.items or ():
                was = before.get(key, now)
                ranks = [x if type(x) is int else ground.depth.get(x) for x in (was, now)]
                if ranks[0] is not None and ranks[1] is not None and ranks[1] > ranks[0] >= 0:
                    sentence = (
                        f"`{holder.name}[{shown(key)}]` is changed from {shown(was)} to "
                        f"{shown(now)}, although the first was by a shorter route."
                    )
                    yield WrongMove(
                        new.time, "number", (key,) if key in ground.depth else (), sentence
                    )


def counters(ground: Ground, answer: Any) -> Iterator[WrongMove]:
    """The variable that is returned goes up within a level, or stands still between two."""
    search, steps = ground.search, ground.search.steps
    if search.recurses or type(answer) is not int or not ground.answered:
        return
    returned = set(re.findall(r"return (\w+)(?: *[-+] *\d)?$", search.line(steps[-1].place)))
    for old, new in pairwise(ground.takes):
        before, after = steps[old.time].variables, steps[new.time].variables
        levels = ground.depth.get(old.node, -9), ground.depth.get(new.node, 9)
        for name in returned - set(search.sites[0].names):
            was, now = before.get(name), after.get(name)
            if type(was) is not int or type(now) is not int or _is_looked_up(ground, name):
                continue
            if levels[0] == levels[1] and old.node != new.node and now > was:
                sentence = (
                    f"`{name}` has gone up from {was} to {now} between {old.node} and {new.node}, "
                    f"although both are {ground.away(new.node)}."
                )
                yield WrongMove(new.time, "number", (new.node, old.node), sentence)
            elif levels[1] == levels[0] + 1 and was == now == steps[
                ground.takes[0].time
            ].variables.get(name) == steps[-1].variables.get(name):
                sentence = (
                    f"`{name}` is {was} for {old.node}, and still {now} for {new.node}, which is "
                    "one move further on."
                )
                yield WrongMove(new.time, "number", (new.node, old.node), sentence)


def _is_looked_up(ground: Ground, name: str) -> bool:
    """As in `d = distance[word]`. It then lags a turn behind, and counts nothing itself."""
    search = ground.search
    later = search.steps[ground.takes[0].time :]
    setting = {step.place for step in later if any(n == name for _, n in step.changed)}
    pattern = rf"\b{name}\b[\w, ]*=[^=]*[\[(]|\bfor\b"
    return any(re.search(pattern, search.line(place)) for place in setting)


def _comes_from(answer: Any, holder: Holder) -> bool:
    """Or else its numbers may mean anything."""
    numbers = {n for version in holder.versions for e in version.entries for n in e.numbers}
    if isinstance(answer, dict):
        return all(type(value) is int and value in numbers for value in answer.values())
    is_mark = len(numbers) == 1 and holder.versions[0].box.kind == "dict"
    return type(answer) is int and not is_mark and bool(numbers & {answer, answer - 1})
