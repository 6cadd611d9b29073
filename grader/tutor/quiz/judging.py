"""Judges an answer to one question, whatever its brackets, quotes and case."""

import ast
import re
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any, NamedTuple

from grader.calls.typed_input import case_of_a_line
from grader.calls.under_test import SubmissionUnderTest
from grader.course import Step
from grader.errors import BadInput
from grader.steps import Args, Case, spell
from grader.storage import decoded
from grader.submission.answers import Submission
from grader.tutor.quiz.question import Question
from grader.tutor.quiz.runs import Version, is_wrong
from grader.tutor.replay.director import replay_case
from grader.tutor.replay.replay import Replay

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


class Judgement(NamedTuple):
    """What is made of an answer to one question."""

    is_right: bool
    text: str
    replay: Replay | None = None  # Of the run, after a wrong answer.


def judge(under_test: SubmissionUnderTest, step: Step, question: Question, typed: str) -> Judgement:
    """An input that cannot be read raises `BadInput`. An empty answer asks to see the key."""
    args, remark = question.args, ""
    if question.kind != "Break it":
        is_right = is_the_value(typed, question.value)
    elif is_right := bool(typed.strip()):
        case = case_of_a_line(step, question.function, typed)
        args, (is_right, remark) = case.args, _breaks(under_test.submission, question, case)
    if is_right:
        return Judgement(True, f"✓ Right. {remark}".strip())
    key = question.key if question.kind == "Break it" else f"The answer is: {question.key}"
    told = " ".join(filter(None, ["✗" if typed.strip() else "", remark, key]))
    replay = _replay(under_test, step, question, args)
    return Judgement(False, f"{told}\n{question.working}".rstrip(), replay)


def _breaks(submission: Submission, question: Question, case: Case) -> tuple[bool, str]:
    """Tell whether the changed code is wrong on this input, and what it does there."""
    assert question.change
    own = Version(submission, question.function)
    with closing(own), closing(own.changed(question.change)) as changed:
        if not (right := own.run(case.args)).returned:
            raise BadInput("Your own code gives no answer to that, as it is. Try another.")
        changed.keeps_state = own.keeps_state
        runs = changed.in_every_order(case.args)
        run = next((run for run in runs if is_wrong(run, case, right)), None)
    answer = spell(right.reply.value)
    if not run:
        return False, f"The changed code is still right on that: the answer is {answer}."
    did = f"returns {spell(run.reply.value)}" if run.returned else "gives no answer"
    return True, f"The changed code {did}, where yours gives {answer}."


def _replay(under_test: SubmissionUnderTest, step: Step, question: Question, args: Args) -> Replay:
    files, change = dict(under_test.submission.files), question.change
    if change and (name := change.place.label) in files:
        files[name] = change.made_in(name, decoded(name, files[name])).encode()
    changed = under_test.again(Submission(under_test.submission.course, files))
    case = changed.rules(question.function).case(*args)
    replay = replay_case(step, changed, question.function, case, explains=False)
    replay.whose += f", with line {change.place.line} changed" if change else ""
    return replay


def is_the_value(typed: str, value: Any) -> bool:
    """Whether it is the value in Python, or else in bare words. A list must be in its order."""
    if not typed.strip() or len(typed) > MAX_CHARACTERS:
        return False
    without_its_name = re.sub(r"^\s*[\w.]+\s*=(?!=)", "", typed)
    for meant in _in_python(without_its_name):
        return _is_alike(meant, value)
    return any(_spells(_tokens(text), value) for text in {typed, without_its_name})


def _in_python(typed: str) -> list[Any]:
    """Give the collection that it is in Python, if any. Python that is no literal is refused."""
    try:
        tree = ast.parse(re.sub(r"^\s*(deque|list|tuple)\(", "(", typed).strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
    has_words = any(isinstance(node, ast.Name) for node in ast.walk(tree))
    if isinstance(tree, ast.ListComp | ast.SetComp | ast.DictComp) or (
        isinstance(tree, ast.BinOp) and not has_words
    ):
        raise BadInput("Work it out, and type the value itself.")
    with suppress(ValueError, TypeError):
        return [ast.literal_eval(tree)] if isinstance(tree, ast.List | ast.Set | ast.Dict) else []
    return []


def _is_alike(typed: Any, value: Any) -> bool:
    """A list may stand for a tuple or a set, and {} for any empty collection."""
    if isinstance(value, dict) and isinstance(typed, dict):
        return typed.keys() == value.keys() and all(_is_alike(typed[k], value[k]) for k in value)
    if not isinstance(value, list | tuple | set | frozenset | dict):
        return bool(typed == value)
    if not isinstance(typed, list | tuple | set | dict) or len(typed) != len(value):
        return False
    if isinstance(value, dict) or isinstance(typed, dict):
        return not value
    if isinstance(value, set | frozenset):
        return all(any(_is_alike(one, item) for one in typed) for item in value)
    return not (isinstance(typed, set) and value[1:]) and all(map(_is_alike, typed, value))


def _spells(tokens: list[str], value: Any) -> bool:
    own = set(_tokens(repr(value)))
    if value is not None:
        tokens = [token for token in tokens if token in own or token not in _FILLERS]
    if not isinstance(value, list | tuple) or not any(isinstance(x, list | set) for x in value):
        tokens = [token for token in tokens if token != _BREAK]  # No group can be mistaken.
    return any(set(tokens[end:]) <= {_BREAK} for end in _ends(value, tokens, 0))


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
