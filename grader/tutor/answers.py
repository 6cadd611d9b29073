"""Traces a wrong answer back to the line that put it together, whatever the task."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from grader.engine.recording import Box, flattened, shown
from grader.recording.search import RecordedSearch
from grader.steps import spell
from grader.tutor.evidence import Evidence, Finding
from grader.tutor.moves.missed import why_not_made
from grader.tutor.python_slips import none_from_a_method

Item = tuple[Any, ...]  # A string or a number in an answer, after the keys that lead to it.

_KINDS = {dict: "dict", list: "list", tuple: "list", str: "str", int: "int", bool: "bool"}


def wrong_type(evidence: Evidence) -> Finding | None:
    failure, search = evidence.failure, evidence.search
    if not (failure.returned and search) or failure.right or not failure.case.is_in_the_task:
        return None
    given, wanted = _kind(failure.answer), _kind(failure.case.expected)
    if {given, wanted} == {"int", "float"} and failure.answer != failure.case.expected:
        return None  # Its value is wrong, whatever its type.
    if given.startswith(wanted) and " of " not in wanted or wanted.startswith(given):
        return None
    if (
        failure.answer in (None, False, float("inf"), -1, 0)
        and search.takes
        and _answers_elsewhere(evidence)
    ):
        return None  # That is its way of saying that there is no route.
    if slip := none_from_a_method(evidence):
        return slip._replace(id="wrong-type")
    place = search.steps[-1].place
    if failure.answer is not None:
        seen = f"It returns a value of type {given}, and the task asks for {wanted}."
        return Finding("wrong-type", None, seen, "Look at what this answer is made from.")
    seen = f"The function ends on line {place.line}, without a value."
    advice = "Every way out needs a `return` with the answer."
    if failure.reply.printed:
        advice = "Printing shows a value to a person. The caller gets it only if you `return` it."
    return Finding("wrong-type", None, seen, advice, len(search.steps) - 1)


def _answers_elsewhere(evidence: Evidence) -> bool:
    attempts = evidence.attempts(evidence.rules.examples)
    with_a_route = (one for one in attempts if one.answer and one.answer != -1)
    return any(_kind(one.answer) == _kind(one.case.expected) for one in with_a_route)


def _kind(value: Any) -> str:
    """The type, as deep as the first item goes: "list of list of str"."""
    name = next((name for kind, name in _KINDS.items() if type(value) is kind), None)
    name = name or ("list" if isinstance(value, list) else type(value).__name__)
    items = list(value.values() if name == "dict" else value if name == "list" else ())
    return f"{name} of {_kind(items[0])}" if items else name


def wrong_item(evidence: Evidence) -> Finding | None:
    """Finds where the collection that is returned gains a wrong item, or loses a right one."""
    failure, search = evidence.failure, evidence.search
    if not (failure.returned and search and search.recording.whole) or failure.right:
        return None
    if search.problem.goals or not isinstance(failure.case.expected, list | dict):
        return None  # A route may be one of several, so no item of it is wrong by itself.
    given, right = list(_items(failure.answer)), list(_items(failure.case.expected))
    extra = [item for item in given if given.count(item) > right.count(item)]
    missing = [item for item in right if item not in given]
    history = list(_history(search))
    for (_, _, before), (time, name, after) in zip([(0, "", []), *history], history):
        gained = [x for x in extra if after.count(x) > max(before.count(x), right.count(x))]
        lost = [x for x in missing if x in before and x not in after]
        for item in [*gained, *lost][:1]:
            what = f"puts {_spelled(item)} into" if gained else f"takes {_spelled(item)} out of"
            why = "which does not belong there" if item not in right else "for a second time"
            seen = f"Line {search.steps[time].place.line} {what} `{name}`"
            seen += f", {why}." if gained else ", where it belongs."
            advice = "Try that line by hand, with these values."
            return Finding(None, None, f"{seen}\n{search.values_at(time)}".strip(), advice, time)
    for item in missing[:1] if history else ():
        turn, start = range(len(search.steps)), search.problem.start
        why, place = why_not_made(search, turn, start, str(item[-1] if item[1:] == () else item[0]))
        seen = f"{_spelled(item)} never gets into `{history[-1][1]}`.{why}"
        time = history[-1][0]
        if history[1:] and not why:
            filling = search.steps[time].place
            loops = search.cells[filling.label].structure.loops
            header = max(
                (first for first, last in loops if first <= filling.line <= last), default=0
            )
            values = search.values_at(time, filling._replace(line=header))
            seen += f" Line {filling.line} is the last to add to it.\n{values}"
        advice = (
            "Try that line by hand." if place else "Look at what the loops that fill it go through."
        )
        return Finding(None, place, seen, advice, time)
    return None


def _history(search: RecordedSearch) -> Iterator[tuple[int, str, list[Item]]]:
    """Each state of the collection that the function's `return` names."""
    last = search.steps[-1]
    answer = Counter(item[-1] for item in _items(last.value))
    made = (name for name in last.variables if name not in search.steps[0].variables)
    alike = [n for n in made if Counter(item[-1] for item in _items(last.variables[n])) == answer]
    made_of = [name for name in search.names_on(last.place) if name in alike][:1]
    for time, step in enumerate(search.steps):
        for name in (name for name in made_of if (0, name) in step.changed):
            for _, value in flattened({name: step.stack[0].variables[name]}):
                yield time, name, list(_items(value))


def _items(value: Any, keys: Item = ()) -> Iterator[Item]:
    is_box = isinstance(value, Box)
    if isinstance(value, dict) or is_box and value.kind == "dict":
        for key, entry in value.items or () if is_box else value.items():
            yield from _items(entry, (*keys, key))
    elif is_box or isinstance(value, list | tuple):
        for index, item in enumerate(value.values if is_box else value):
            is_nested = isinstance(item, Box | list | tuple)
            yield from _items(item, (*keys, index) if is_nested else keys)
    else:
        yield (*keys, value)


def _spelled(item: Item) -> str:
    *keys, value = item
    return spell(value) + "".join(f" at [{spell(key)}]" for key in keys)


def changed_input(evidence: Evidence) -> Finding | None:
    """Several calls share an input, the function changes it, and a later call is wrong."""
    case = evidence.failure.case
    if not (evidence.failure.reply.changed_arguments and case.is_several):
        return None
    singles = (replace(case, args=(one, *case.args[1:])) for one in case.args[0][:5])
    if evidence.failure.right or not evidence.right(singles):
        return None
    seen = "Each call is right by itself, but it changes the input that the next call is given."
    return Finding(None, None, seen, "Copy a list before you remove from it or add to it.")


def last_line(evidence: Evidence) -> Finding | None:
    """When no cause is found, the values that the answer came from are still worth seeing."""
    failure, search = evidence.failure, evidence.search
    if not (failure.returned and search and search.recording.whole) or failure.right:
        return None
    time, test = len(search.steps) - 1, search.last_test()
    seen = f"It returns {shown(search.steps[-1].value, 60)} on line {search.steps[-1].place.line}"
    seen += f", after the test on line {test.line}." if test else "."
    values = search.values_at(time, test)
    return Finding(None, None, f"{seen}\n{values}", "", time) if values else None
