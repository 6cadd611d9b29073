"""Tells whether what somebody has typed means a value, whatever its brackets, quotes and case."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

MAX_CHARACTERS = 2000
_BREAK = "|"  # The end of a group, which is typed as a closing bracket, a ; or a /.
_TOKEN = re.compile(
    r"""(?<![\w*])-\d+(?:\.\d+)?|\d+\.\d+|[])};/|]|[^]\[\s(){},;:/|'"`“”‘’=<>→.-]+"""
)
_NUMBERS = "zero one two three four five six seven eight nine ten".split()  # noqa: SIM905
_ALSO = {"true": ["yes"], "false": ["no"], "none": ["nothing"]}
_ALSO |= {str(number): [word] for number, word in enumerate(_NUMBERS)}
_FILLERS = {"deque", "set", "list", "dict", "and", "then", "it", "returns", "holds", "is", "just"}
_FILLERS |= {"empty", "nothing", "an", "a", "the", "words", "only"}
_GROWTHS = {
    4: r"four|4 ?(x|×|times)|(x|×) ?4|quadr|squar|n\^?[2²]",
    2: r"twice|doubl|two times|2 ?(x|×|times)|(x|×) ?2|linear|o\(n\)",
    1: r"same|as often|constant|unchanged|not (change|grow)|no change|1 ?(x|×)|o\(1\)",
}


def is_the_value(typed: str, value: Any) -> bool:
    """A list must be in its order. A set or a dict may be in any."""
    if not typed.strip() or len(typed) > MAX_CHARACTERS:
        return False
    without_its_name = re.sub(r"^\s*[\w.]+\s*=(?!=)", "", typed)
    return any(_spells(_tokens(text), value) for text in {typed, without_its_name})


def _spells(tokens: list[str], value: Any) -> bool:
    own = set(_tokens(repr(value)))
    if value is not None:
        tokens = [token for token in tokens if token in own or token not in _FILLERS]
    if not isinstance(value, list | tuple) or not any(isinstance(x, list | set) for x in value):
        tokens = [token for token in tokens if token != _BREAK]  # No group can be mistaken.
    return any(set(tokens[end:]) <= {_BREAK} for end in _ends(value, tokens, 0))


def is_the_cost(typed: str, lines: Sequence[int], growth: int) -> bool:
    """It has a line's number and then how that grows, as in "line 12, twice" or "12 2"."""
    text = re.sub(r"\S+\.py", "", typed[:MAX_CHARACTERS].lower())
    said = next((n for n, words in _GROWTHS.items() if re.search(rf"(?<!\d)({words})", text)), None)
    numbers = re.findall(r"\d+", re.sub(rf"(?<!\d)({_GROWTHS[said]})", " ", text) if said else text)
    if not said and len(numbers) > 1:
        said = int(numbers.pop())
    return said == growth and bool(numbers) and all(int(n) in lines for n in numbers)


def _tokens(text: str) -> list[str]:
    found = _TOKEN.findall(text.lower().replace("−", "-"))
    return [_BREAK if token in ")]};/" else token for token in found]


def _ends(value: Any, tokens: list[str], at: int) -> Iterator[int]:
    """Each place at which the value can end, if it begins at this one."""
    if isinstance(value, dict):
        yield from _in_any_order([_Pair(pair) for pair in value.items()], tokens, at)
    elif isinstance(value, set | frozenset):
        yield from _in_any_order(list(value), tokens, at)
    elif isinstance(value, list | tuple):
        yield from _in_order(list(value), tokens, at, type(value) is _Pair)
    elif tokens[at : at + len(own := _tokens(str(value)))] == own:
        yield at + len(own)
    elif tokens[at : at + 1] and tokens[at] in _ALSO.get(str(value).lower(), ()):
        yield at + 1


class _Pair(tuple[Any, ...]):
    """A key and its value."""


def _in_order(items: list[Any], tokens: list[str], at: int, is_pair: bool) -> Iterator[int]:
    if not items:
        yield at
        return
    for end in _past(items[0], tokens, at, is_last=is_pair or not items[1:]):
        yield from _in_order(items[1:], tokens, end, is_pair)


def _in_any_order(items: list[Any], tokens: list[str], at: int) -> Iterator[int]:
    if not items:
        yield at
    for i, item in enumerate(items):
        for end in _past(item, tokens, at, is_last=not items[1:]):
            yield from _in_any_order(items[:i] + items[i + 1 :], tokens, end)


def _past(item: Any, tokens: list[str], at: int, is_last: bool) -> Iterator[int]:
    """A list inside another needs a break after it, or its end could be anywhere."""
    for end in _ends(item, tokens, at):
        needs_one = isinstance(item, list | set) and bool(item) and not is_last
        if not needs_one:
            yield end
        while isinstance(item, list | set | tuple | dict) and tokens[end : end + 1] == [_BREAK]:
            end += 1
            yield end
