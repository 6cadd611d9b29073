"""Judges a lesson's small exercises and predictions. Code runs in the engine, so it cannot hang."""

import re
from functools import cache
from typing import NamedTuple

from grader.calls.describe import prints
from grader.course.lessons import Practice, Predict
from grader.engine.call import SECOND, ExactCall, Limit, Place, Program, Reply
from grader.engine.guest.loader import Module
from grader.engine.reading import read
from grader.engine.runner import Runner
from grader.errors import BadInput
from grader.steps import spell
from grader.text import one_line, paragraphs

LIMIT = Limit(SECOND // 100, 0)
GAP = "___"
_STRING_OR_COMMENT = re.compile(r""""[^"]*"|'[^']*'|#.*""")
_LABEL = "the practice"
_NUMBERS = "zero one two three four five six seven eight nine ten"
_ALSO = {word: str(number) for number, word in enumerate(_NUMBERS.split())}
_ALSO |= {"none": "0", "once": "1", "twice": "2", "y": "yes", "n": "no", "never": "no"}
_CALLER = """
def call(code, expression):
    names = {}
    exec(compile(code, "the practice", "exec"), names)
    return eval(expression, names)
"""


class Practised(NamedTuple):
    is_right: bool
    text: str


def check_practice(practice: Practice, code: str) -> Practised:
    for number, line in enumerate(code.split("\n"), start=1):
        if GAP in _STRING_OR_COMMENT.sub("", line):
            return Practised(
                False, f"Line {number} still has its gap: put your code in place of {GAP}."
            )
    runner, said = Runner(_program()), list[str]()
    try:
        for call in practice.calls:
            right, yours = (runner.run(ExactCall((c, call)), LIMIT) for c in (practice.right, code))
            if right.ending != "returned":
                raise BadInput(f"The lesson's own code fails: {call} {_happened(right)}")
            if yours.ending != "returned" or yours.value != right.value:
                wanted = f"It should give {spell(right.value)}."
                told = f"✗ {call} {_happened(yours)}\n{wanted}"
                return Practised(False, paragraphs(told, prints(yours.printed)))
            said += filter(None, [prints(yours.printed), f"{call} gives {spell(yours.value)}"])
    finally:
        runner.reset()
    return Practised(True, "\n".join([*said, "✓ Right."]))


def check_prediction(predict: Predict, typed: str) -> bool | None:
    """Whether it is right, or None if the question or the answer has nothing definite in it."""
    wanted, words = predict.key.split(), re.findall(r"(?<!\w)-?\d+|[a-z]+", typed.lower())
    if predict.key in ("yes", "no"):
        said = [_ALSO.get(word, word) for word in words[:1]]
        return said == wanted if said in (["yes"], ["no"]) else None
    numbers = re.findall(r"(?<!\w)-?\d+", " ".join(_ALSO.get(word, word) for word in words))
    # Working may come before the answer, and a reason after it.
    is_right = wanted in (numbers[: len(wanted)], numbers[-len(wanted) :])
    return is_right if wanted and len(numbers) >= len(wanted) else None


def prediction_answered(predict: Predict, typed: str) -> str:
    """Give the lesson's answer, in Markdown, after a verdict on the learner's if there is one."""
    verdict = {True: "✓ Right. ", False: "✗ Not quite. ", None: ""}
    return f"{verdict[check_prediction(predict, typed)]}{predict.answer}"


def readings(line: str, typed: str) -> list[str]:
    """The lines that a learner may mean, likelier first. They may type only what follows an =."""
    whole = _filled(line, typed)
    if GAP in line or " = " not in line or re.search(r"[^=<>!]=[^=]", typed):
        return [whole]
    target = line.partition(" = ")[0]
    assigned = _filled(f"{target} = {GAP}", typed)
    calls_its_method = typed.startswith(f"{target.strip().partition('[')[0]}.")
    return [whole, assigned] if calls_its_method else [assigned, whole]


def _filled(line: str, typed: str) -> str:
    """The line as a learner has typed it: whole, or only what goes into its gap."""
    indentation, (before, gap, after) = re.sub(r"\S.*", "", line), line.strip().partition(GAP)
    is_whole = not gap or "".join(typed.split()).startswith("".join(before.split()))
    typed = typed if is_whole else before + typed.removesuffix(":") + after
    return indentation + typed + ":" * (line.endswith(":") and not typed.endswith(":"))


def _happened(reply: Reply) -> str:
    if error := reply.error:
        place = "".join(f" on line {place.line}" for place in error.stack[-1:])
        return one_line(f"raises {error.type}{place}: {error.text}")
    return (
        f"gives {spell(reply.value)}" if reply.ending == "returned" else "does not come to an end"
    )


@cache
def _program() -> Program:
    [(code, _)] = read("compile", "caller", _CALLER)
    entry: Module = False, [(0, code, ("call", False))]
    return Program(entry, texts={_LABEL: ""}, places=[Place("caller", 1)])
