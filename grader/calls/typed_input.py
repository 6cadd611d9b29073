"""Reads an input as a learner types it: as in Python, or bare, as in `cat cog cot,cog`.

The step's examples say what kind of value each argument is.
"""

import ast
import re
import shlex
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from grader.course import Step
from grader.engine.guest import plain
from grader.errors import BadInput
from grader.steps import Case, Graph, Rules
from grader.steps.course_rules import rules_of
from grader.text import clip, count

MAX_CHARACTERS = 20_000  # Of one argument.
MAX_ITEMS = 2000
SECONDS = 0.2
_KINDS = {int: "a whole number", float: "a number", bool: "True or False", type(None): "None"}
_NOT_PYTHON = ValueError, SyntaxError, TypeError, MemoryError, RecursionError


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
            examples = (
                f"ladder try {step.number} {as_typed(rules, one)}" for one in rules.examples[:1]
            )
            example = "".join(f" For example: `{one}`" for one in examples)
            problems.append(f"{function.name}: {problem}{example}")
    if not cases:
        raise BadInput("\n".join(problems))
    return cases


def case_of_a_line(step: Step, function: str, line: str) -> Case:
    """From one line: as for `ladder try`, or as a call in Python, with or without its name."""
    if len(line) > MAX_CHARACTERS:
        raise BadInput(f"An input may have {MAX_CHARACTERS:,} characters.")
    rules = rules_of(step.module, function)
    names = "|".join(name for one in step.functions if one.name == function for name in one.names)
    line = re.sub(rf"^(ladder try \S+ |({names})\b)", "", line.strip()).strip()
    likes = rules.showcase.args
    readings = [_split_call(line, len(likes)), line.split()]
    with suppress(ValueError):
        readings.insert(1, shlex.split(line))
    *first, last = [[function, *typed] for typed in readings if typed] or [[function]]
    for typed in first:
        with suppress(BadInput):
            return typed_cases(step, typed)[0][1]
    return typed_cases(step, last)[0][1]


def as_typed(rules: Rules, case: Case) -> str:
    """Write the case's arguments in the shortest way that a shell passes on and we read back."""
    return " ".join(_written(rules, arg) for arg in case.args)


def _split_call(text: str, count: int) -> list[str]:
    """The arguments of `("cat", ["cot"])` or `cat, [cot]`, if it reads as so many."""
    with suppress(*_NOT_PYTHON):
        tree = ast.parse(text, mode="eval").body
        parts = tree.elts if isinstance(tree, ast.Tuple) and count != 1 else [tree]
        is_text = (isinstance(part, ast.Constant) and type(part.value) is str for part in parts)
        texts = [
            str(vars(p)["value"]) if bare else ast.unparse(p) for p, bare in zip(parts, is_text)
        ]
        return texts if len(texts) == count else []
    return []


def _case(rules: Rules, typed: Sequence[str]) -> Case:
    _ = rules.showcase  # Without one, nothing says what the arguments are.
    likes = [max(column, key=bool) for column in zip(*(case.args for case in rules.examples))]
    if any(len(text) > MAX_CHARACTERS for text in typed):
        raise BadInput(f"An argument may have {MAX_CHARACTERS:,} characters.")
    if rules.has_own_cases and len(typed) == 2 and len(likes) == 3:
        return rules.between(*(_word(rules, word) for word in typed))
    if not likes and list(typed) == ["-"]:
        typed = []
    elif (
        likes and isinstance(likes[-1], list | set | dict) and _is_one_list(typed[len(likes) - 1 :])
    ):
        typed = [*typed[: len(likes) - 1], ",".join(typed[len(likes) - 1 :])]  # Spaces in a list.
    if len(typed) != len(likes):
        raise BadInput(f"Give {count(len(likes), 'argument')}. Put quotes round one with spaces.")
    values = [_value(rules, text, like) for text, like in zip(typed, likes)]
    try:
        case = rules.case(*rules.from_typed(*values), seconds=SECONDS)
        if not (refusal := rules.refusal(*case.args)):
            _ = case.expected, case.problem()  # Both must be at hand later.
            return case
    except (ArithmeticError, LookupError, TypeError, ValueError):  # The rules did not foresee it.
        refusal = "The task does not allow this input."
    raise BadInput(refusal)


def _is_one_list(parts: Sequence[str]) -> bool:
    """Whether they may be one list with spaces in it. A dict is no item of one."""
    return len(parts) > 1 and not any(isinstance(v, dict) for p in parts for v in _in_python(p))


def _value(rules: Rules, text: str, like: Any) -> Any:
    """Read one argument. Whatever is Python of the right kind means what it does in Python."""
    if isinstance(like, str):
        return _word(rules, text.strip("\"',") if rules.has_own_cases else text)
    for value in (value for value in _in_python(text) if _is_like(value, like)):
        return _within_the_task(rules, value, like) if rules.has_own_cases else value
    if isinstance(like, tuple):
        parts = re.split(r"[:,]|(?<=\w)-", text.strip("()"))
        if len(parts) == len(like):
            return tuple(_value(rules, part.strip(), one) for part, one in zip(parts, like))
    is_nested = any(isinstance(v, dict) or _has_collections(v) for v in _in_python(text))
    if isinstance(like, list | set | dict) and rules.has_own_cases and not is_nested:
        return _collection(rules, text, like)
    if isinstance(like, list | set) and not re.search(r"[][(){}]", text):
        items = [] if text == "-" else [item.strip() for item in text.split(",") if item.strip()]
        if not isinstance(member := next(iter(like), None), list | set | dict):
            return type(like)(_value(rules, item, member) for item in items)
    name = "dict" if isinstance(like, dict) else type(like).__name__
    kind = _KINDS.get(type(like)) or f"a {name}, such as {clip(repr(like), 60)}"
    raise BadInput(f"{clip(text, 60)!r} is not {kind}.")


def _in_python(text: str) -> list[Any]:
    """Give the plain value that the text is in Python, in a list that is empty if it is none."""
    with suppress(*_NOT_PYTHON):
        value = ast.literal_eval(text.strip())
        return [value] if plain.decode(plain.encode(value), exact=True) == value else []
    return []


def _has_collections(value: Any) -> bool:
    items = value if isinstance(value, list | tuple | set) else ()
    return any(isinstance(item, list | tuple | set | dict) for item in items)


def _is_like(value: Any, like: Any) -> bool:
    kinds = type(value), dict if isinstance(like, Graph) else type(like)
    return like is None or kinds[0] is kinds[1] or kinds == (int, float)


def _within_the_task(rules: Rules, value: Any, like: Any) -> Any:
    """Rules with their own cases take only the words and grids that those cases could have."""
    if _is_a_grid(like):
        return _grid(repr(value))
    if isinstance(value, dict):
        if not all(type(own) in (list, set, tuple) for own in value.values()):
            raise BadInput(f"{clip(repr(value), 60)} is not a dict with a list for each word.")
        links = {_word(rules, key): [_word(rules, w) for w in own] for key, own in value.items()}
        return Graph(links) if isinstance(like, Graph) else links
    if isinstance(value, list | set):
        member = next(iter(like), "")
        return _distinct([_value(rules, str(item), member) for item in value])
    return value


def _collection(rules: Rules, text: str, like: Any) -> list[Any]:
    """Read bare items. The rules' `from_typed` makes a set, an index or a graph of them."""
    if _is_a_grid(like):
        return _grid(text)
    items = _distinct([item for item in re.findall(r"[^\s,;\"'\[\]{}]+", text) if item != "-"])
    if isinstance(like, Graph):
        return [[_word(rules, word) for word in item.split("-")] for item in items]
    return _distinct([_value(rules, item, next(iter(like), "")) for item in items])


def _distinct(items: list[Any]) -> list[Any]:
    if len(items := list(dict.fromkeys(items))) > MAX_ITEMS:
        raise BadInput(f"A list may have {MAX_ITEMS:,} items.")
    return items


def _word(rules: Rules, text: Any) -> str:
    if not rules.has_own_cases:
        return str(text)
    pattern, meaning = rules.spelling
    for word in (text.lower(), text.upper()) if type(text) is str else ():
        if re.fullmatch(pattern, word, re.ASCII) and len(word) <= 50:
            return word
    raise BadInput(f"{text!r} is not {meaning}.")


def _is_a_grid(value: Any) -> bool:
    return isinstance(value, list) and {list} == set(map(type, value))


def _grid(text: str) -> list[list[int]]:
    rows = re.findall(r"\[([^\[\]]*)\]", text) or re.split(r"[,;/\s]+", text.strip())
    rows = [re.sub(r"[,\s]", "", row).replace(".", "0").replace("#", "1") for row in rows]
    if len(rows) > 40 or not all(re.fullmatch(f"[01]{{{len(rows)}}}", row) for row in rows):
        raise BadInput("A grid is square, up to 40 by 40, and has rows of 0 and 1.")
    return [list(map(int, row)) for row in rows]


def _written(rules: Rules, value: Any) -> str:
    text = _bare(value)
    with suppress(BadInput):
        is_safe = re.fullmatch(r"[\w.,:+-]+", text)
        if rules.has_own_cases or is_safe and repr(_value(rules, text, value)) == repr(value):
            return text
    text = value if isinstance(value, str) else repr(value)
    return shlex.quote(text) if re.search(r'["$`!\\]', text) else f'"{text}"'


def _bare(value: Any) -> str:
    if isinstance(value, Graph):
        return ",".join(f"{a}-{b}" for a in value for b in value(a) if a < b or a not in value(b))
    if isinstance(value, dict) and all(isinstance(words, list) for words in value.values()):
        value = {str(word) for words in value.values() for word in words}  # An index.
    if _is_a_grid(value):
        return ",".join("".join(map(str, row)) for row in value)
    if isinstance(value, list | set):
        return ",".join(map(_bare, sorted(value, key=str) if type(value) is set else value)) or "-"
    return ":".join(map(_bare, value)) if isinstance(value, tuple) else str(value)
