"""Reads an input as a learner types it, with no quotes or brackets: `cat cog cot,cog`."""

import re
import shlex
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from grader.checks import typed_values
from grader.checks.cases import Case
from grader.checks.course_rules import rules_of
from grader.checks.graph import Graph
from grader.checks.rules import Rules
from grader.course import Step
from grader.errors import BadInput
from grader.text import count

MAX_ITEMS = 2000
SECONDS = 0.2


def typed_cases(step: Step, typed: Sequence[str]) -> list[tuple[str, Case]]:
    """A case for each of the step's functions that the input fits. One may be named first."""
    named = [function for function in step.functions if typed[0] in function.names]
    typed = typed[1:] if named else typed
    cases, problems = [], []
    for function in named or step.functions:
        rules = rules_of(step.module, function.name)
        try:
            cases.append((function.name, _case(rules, typed)))
        except BadInput as problem:
            examples = (f"ladder try {step.number} {as_typed(one)}" for one in rules.examples[:1])
            example = "".join(f" For example: `{one}`" for one in examples)
            problems.append(f"{function.name}: {problem}{example}")
    if not cases:
        raise BadInput("\n".join(problems))
    return cases


def case_of_a_line(step: Step, function: str, line: str) -> Case:
    """From one line: as for `ladder try`, or as a call in Python, with or without its name."""
    if len(line) > typed_values.MAX_CHARACTERS:
        raise BadInput(f"An input may have {typed_values.MAX_CHARACTERS:,} characters.")
    rules = rules_of(step.module, function)
    names = "|".join(name for one in step.functions if one.name == function for name in one.names)
    line = re.sub(rf"^(ladder try \S+ |({names})\b)", "", line.strip()).strip()
    likes = rules.showcase.args
    readings = [typed_values.split_call(line, len(likes)), line.split()]
    with suppress(ValueError):
        readings.insert(1, shlex.split(line))
    *first, last = [[function, *typed] for typed in readings if typed] or [[function]]
    for typed in first:
        with suppress(BadInput):
            return typed_cases(step, typed)[0][1]
    return typed_cases(step, last)[0][1]


def as_typed(case: Case) -> str:
    """The case's arguments, as they are typed in a shell."""
    is_free = isinstance(case.rules, Rules) and not case.rules.has_own_cases
    return " ".join(map(typed_values.written if is_free else _typed, case.args))


def _typed(value: Any) -> str:
    if isinstance(value, Graph):
        return ",".join(f"{a}-{b}" for a in value for b in value(a) if a < b or a not in value(b))
    if isinstance(value, dict):
        value = {word for bucket in value.values() for word in bucket}
    if isinstance(value, list | set):
        items = sorted(value) if isinstance(value, set) else value
        rows = (
            "".join(map(str, item)) if isinstance(item, list) else _typed(item) for item in items
        )
        return ",".join(rows) or "-"
    return ":".join(map(str, value)) if isinstance(value, tuple) else str(value)


def _case(rules: Rules, typed: Sequence[str]) -> Case:
    likes = [max(column, key=bool) for column in zip(*(case.args for case in rules.examples))]
    if not rules.has_own_cases:
        return _allowed(rules, typed_values.read(typed, likes))
    if len(typed) == 2 and len(likes) == 3:
        return rules.between(*(_word(rules, word) for word in typed))
    if len(typed) > len(likes) and not isinstance(likes[-1], str | int | tuple):
        typed = [*typed[: len(likes) - 1], ",".join(typed[len(likes) - 1 :])]  # Spaces in a list.
    if len(typed) != len(likes):
        raise BadInput(f"Give {count(len(likes), 'argument')}.")
    return _allowed(rules, [_value(rules, text, like) for text, like in zip(typed, likes)])


def _allowed(rules: Rules, values: Sequence[Any]) -> Case:
    try:
        case = rules.case(*rules.from_typed(*values), seconds=SECONDS)
        if not (refusal := rules.refusal(*case.args)):
            _ = case.expected, case.stage()  # Both must be at hand later.
            return case
    except (ArithmeticError, LookupError, TypeError, ValueError):  # The rules did not foresee it.
        refusal = "The task does not allow this input."
    raise BadInput(refusal)


def _value(rules: Rules, text: str, like: Any) -> Any:
    if isinstance(like, str):
        return _word(rules, text.strip("\"',"))
    if isinstance(like, int):
        if not re.fullmatch(r"-?[0-9]{1,9}", text):
            raise BadInput(f"{text!r} is not a whole number.")
        return int(text)
    if isinstance(like, tuple):
        parts = re.findall(r"[^\s:,()]+", text)
        if len(parts) != len(like):
            raise BadInput(f"{text!r} must have {len(like)} parts, with : between them.")
        return tuple(_value(rules, *pair) for pair in zip(parts, like))
    if isinstance(like, list) and like and isinstance(like[0], list):
        return _grid(text)
    items = list(dict.fromkeys(re.findall(r"[^\s,;\"'\[\]{}]+", text)))
    items = [item for item in items if item != "-"]
    if len(items) > MAX_ITEMS:
        raise BadInput(f"A list may have {MAX_ITEMS:,} items.")
    if isinstance(like, Graph):
        return [[_word(rules, word) for word in item.split("-")] for item in items]
    member = next(iter(like), "")
    return list(dict.fromkeys(_value(rules, item, member) for item in items))


def _word(rules: Rules, text: str) -> str:
    pattern, meaning = rules.spelling
    for word in (text.lower(), text.upper()):
        if re.fullmatch(pattern, word, re.ASCII) and len(word) <= 50:
            return word
    raise BadInput(f"{text!r} is not {meaning}.")


def _grid(text: str) -> list[list[int]]:
    rows = re.findall(r"\[([^\[\]]*)\]", text) or re.split(r"[,;/\s]+", text.strip())
    rows = [re.sub(r"[,\s]", "", row).replace(".", "0").replace("#", "1") for row in rows]
    if len(rows) > 40 or not all(re.fullmatch(f"[01]{{{len(rows)}}}", row) for row in rows):
        raise BadInput("A grid is square, up to 40 by 40, and has rows of 0 and 1.")
    return [list(map(int, row)) for row in rows]
