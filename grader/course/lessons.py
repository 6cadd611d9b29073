"""Lessons are Markdown, in Jupytext's manner: each ```python block is a cell of code."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from grader.course import Step
from grader.errors import BadInput
from grader.storage import read_text

_CODE = re.compile(r"^```python\n(.*?)\n```$", re.M | re.S)
_HIDDEN = re.compile(
    r"""<details(?: data-answer="(.*?)")?><summary>.*?</summary>(.*?)</details>""", re.S
)


_ANSWER = "%%answer"
_INSTEAD = "  #? "


class Prose(NamedTuple):
    """A passage of Markdown."""

    text: str


class Code(NamedTuple):
    """A cell of Python. With `%%after 1 4` as its first line, it waits for those steps."""

    text: str

    @property
    def after(self) -> list[str]:
        first = self.text.partition("\n")[0].split()
        return first[1:] if first[:1] == ["%%after"] else []

    @property
    def python(self) -> str:
        return self.text.partition("\n")[2] if self.after else self.text


class Command(NamedTuple):
    """A cell such as `%ladder show 4 cold warm`."""

    text: str
    action: str
    arguments: list[str]


class Predict(NamedTuple):
    """The answer to the question above it, which waits until the learner has given theirs."""

    number: int
    answer: str
    key: str = ""  # If the answer is definite: "yes", "no", or its numbers.


class YourTurn(NamedTuple):
    """The place where the learner writes the step's answer."""


class Practice(NamedTuple):
    """A small exercise. A lesson has it solved, with what the learner gets in a line after `#?`."""

    number: int
    right: str
    starter: str
    calls: list[str]  # They end it, and must give what they give in the right code.

    @property
    def open_lines(self) -> list[int]:
        """The numbers of the lines that the learner must change."""
        pairs = enumerate(zip(self.right.split("\n"), self.starter.split("\n")), start=1)
        return [number for number, (right, given) in pairs if right != given]

    @property
    def answer(self) -> str:
        """The lines that were to be written, in Markdown."""
        right = self.right.split("\n")
        return "; ".join(f"line {n} is `{right[n - 1].strip()}`" for n in self.open_lines)


Part = Prose | Code | Command | Predict | Practice | YourTurn
Numbered = TypeVar("Numbered", Predict, Practice)


def parts_of(step: Step) -> list[Part]:
    """Read the step's lesson. The terminal, the notebook and the site all show these parts."""
    parts: list[Part] = []

    def next_number(kind: type) -> int:
        return 1 + sum(isinstance(part, kind) for part in parts)

    for is_code, text in (piece for piece in _pieces(_text_of(step)) if piece[1]):
        first, _, rest = text.partition("\n")
        match first.split() if is_code else None:
            case None:
                parts.append(Prose(text))
            case ["%%answer"]:
                parts.append(YourTurn())
            case ["%%predict", *key]:
                parts.append(Predict(next_number(Predict), rest, " ".join(key).lower()))
            case ["%%practice"]:
                parts.append(_practice(next_number(Practice), rest))
            case ["%ladder", action, *arguments]:
                parts.append(Command(text, action, arguments))
            case _:
                parts.append(Code(text))
    return parts


def numbered(step: Step, kind: type[Numbered], number: int) -> Numbered:
    """Find the lesson's first, second or later part of a kind."""
    for part in parts_of(step):
        if isinstance(part, kind) and part.number == number:
            return part
    raise BadInput("This lesson has changed since. `ladder init --update` gets the new one.")


def _pieces(markdown: str) -> Iterator[tuple[bool, str]]:
    """Split it at each block of code, each heading and each hidden answer."""
    for i, text in enumerate(_CODE.split(markdown)):
        if i % 2:
            yield True, text.strip()
            continue
        for section in re.split(r"^(?=## )", text, flags=re.M):
            prose, *rest = _HIDDEN.split(section)
            yield False, prose.strip()
            for key, answer, prose in zip(rest[::3], rest[1::3], rest[2::3]):
                yield True, f"%%predict {key or ''}\n{answer.strip()}"
                yield False, prose.strip()


def _practice(number: int, text: str) -> Practice:
    code, _, calls = text.rpartition("\n\n")
    lines = [line.partition(_INSTEAD) for line in code.rstrip().split("\n")]
    right = "\n".join(own for own, _, _ in lines)
    starter = (re.sub(r"\S.*", "", own) + given if given else own for own, _, given in lines)
    return Practice(number, right, "\n".join(starter), calls.split("\n"))


def _text_of(step: Step) -> str:
    """A step needs no lesson, and a lesson need not say where the answer goes."""
    text = read_text(step.lesson, megabytes=1) if step.lesson.exists() else ""
    text = text.strip() or f"# {step.heading}\n\nThe task is at the top of `exercises/{step.file}`."
    is_placed = _ANSWER in _CODE.findall(text)
    return text if is_placed else f"{text}\n\n## Your turn\n\n```python\n{_ANSWER}\n```"
