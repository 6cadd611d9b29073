"""Decides which file of a submission answers each of the course's functions."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

from grader.course import Course, Function, Step
from grader.engine.guest.outline import LEETCODE_CLASS
from grader.engine.reading import read
from grader.errors import BadInput
from grader.storage import text_checksum
from grader.submission.files import is_document
from grader.submission.reading import read_sources
from grader.submission.source import Cell, Definition, Source, Tier

# What an LMS, a browser or a file manager adds to a name: `-1`, `-<uuid>`, ` (2)`.
_COPY_SUFFIX = re.compile(r"(-\d+|-[0-9a-f]{8}-[0-9a-f-]{27}| ?\(\d+\))+$")
# Among the files: JSON with a number for those that win over others. No student's file has a name
# that starts with a dot.
PREFERENCE = ".preference"
# Likewise: JSON that gives, for a function, the file and the name of one to take in its place.
RENAMED = ".renamed"
ALIKE = 0.75  # From this likeness on, a name is taken for a misspelling of another.


@dataclass(frozen=True)
class Answer:
    source: Source
    definitions: tuple[Definition, ...] = ()
    error: str | None = None  # Why it cannot be run.


def original_stem(stem: str) -> str:
    return _COPY_SUFFIX.sub("", stem)


class Submission:
    def __init__(self, course: Course, files: Mapping[str, bytes]) -> None:
        self.course, self.files = course, files
        self._preference: dict[str, int] = json.loads(files.get(PREFERENCE, b"{}"))
        self._renamed: dict[str, list[str]] = json.loads(files.get(RENAMED, b"{}"))
        own = {name: data for name, data in files.items() if name not in (PREFERENCE, RENAMED)}
        own, replaced = _without_starters(course, own)
        sources, self.problems = read_sources(own)
        self.problems |= replaced
        self.sources = _without_essays(course, sources)
        if not self.sources:
            raise BadInput(" ".join(self.problems.values()) or "There is no .py or .ipynb file.")
        self.cells: dict[str, Cell] = {
            cell.label: cell for source in self.sources for cell in source.cells
        }

    @cached_property
    def answers(self) -> dict[str, Answer]:
        """The answer for each function that has one, by the function's name."""
        chosen = {
            function.name: self._under_another_name(function) or self._choose(step, function)
            for step in self.course.steps
            for function in step.functions
        }
        return {name: answer for name, answer in chosen.items() if answer}

    def answer_to(self, step: Step) -> Answer | None:
        found = (self.answers.get(function.name) for function in reversed(step.functions))
        return next(filter(None, found), None)

    def line_of(self, function: str) -> tuple[str, int] | None:
        """Where the function's answer is defined."""
        answer = self.answers[function]
        cells = ((cell.label, s) for cell in answer.source.cells for s in cell.statements)
        places = [
            (label, s.line) for label, s in cells if set(s.definitions) & set(answer.definitions)
        ]
        return places[-1] if places else None

    def is_newer(self, file: str, other: str) -> bool:
        return self._preference.get(file, 0) > self._preference.get(other, 0)

    def is_for_leetcode(self, source: Source) -> bool:
        names = {function.leetcode for step in self.course.steps for function in step.functions}
        return any(s.heading in {*names, LEETCODE_CLASS} for s in source.statements)

    def passed_over(self, step: Step) -> list[str]:
        """Other files that hold a different answer to the step."""
        chosen = self.answer_to(step)
        if not chosen:
            return []
        others = [source for source in self.sources if source is not chosen.source]
        return [
            source.name
            for source in others
            if not self._named_for_another(source, step)
            and (rival := self._offer(source, step, step.functions[-1]))
            and rival.definitions
            and rival.source.code != chosen.source.code
        ]

    def _under_another_name(self, function: Function) -> Answer | None:
        file, name = self._renamed.get(function.name, ("", ""))
        for source in (source for source in self.sources if source.name == file):
            if definitions := _definitions(source, Function(name, function.arguments)):
                return Answer(source, tuple(definitions))
        return None

    def _choose(self, step: Step, function: Function) -> Answer | None:
        for tier in Tier:
            sources = [source for source in self.sources if source.tier == tier]
            if answer := self._choose_among(sources, step, function):
                return answer
            if any(s.tier > tier for s in self.sources) and self._misnamed_in(
                sources, step, function
            ):
                break  # That is the attempt, and no document may take its place.
        unread = (name for name in self.problems if name.endswith(step.file))
        return next((Answer(Source(n, ()), error=self.problems[n]) for n in unread), None)

    def _misnamed_in(self, sources: list[Source], step: Step, function: Function) -> bool:
        taken = self.course.accepted_names
        return any(
            get_close_matches(one.name, function.names, cutoff=ALIKE)
            or (step.module in source.stem.lower() and one.takes(function.arguments))
            for source in sources
            for statement in source.statements
            for one in statement.definitions
            if one.fewest and not one.is_stub and one.name not in taken
        )

    def _choose_among(self, sources: list[Source], step: Step, function: Function) -> Answer | None:
        answers = list(filter(None, (self._offer(s, step, function) for s in sources)))
        borrowed = [a for a in answers if self._belongs_to_another(a.source, step)]
        answers = [a for a in answers if a not in borrowed] or _no_helpers(borrowed, sources, step)
        if not answers:
            return None
        latest = max(self._preference.get(answer.source.name, 0) for answer in answers)
        answers = [a for a in answers if self._preference.get(a.source.name, 0) == latest]
        best = max(_rank(answer, step, function) for answer in answers)
        first, *rivals = [answer for answer in answers if _rank(answer, step, function) == best]
        if all(rival.source.code == first.source.code for rival in rivals):
            return first
        names = ", ".join(answer.source.name for answer in [first, *rivals])
        return Answer(
            first.source,
            error=f"The answer is ambiguous: {function.name} is defined in each of {names}.\n\n"
            f"Keep one of them, or name the one that counts {step.file}.",
        )

    def _offer(self, source: Source, step: Step, function: Function) -> Answer | None:
        """What this file has for the function. An untouched stub is no offer."""
        written = [d for d in _definitions(source, function) if not _is_untouched(d, function)]
        if fitting := [d for d in written if d.takes(function.arguments)]:
            return Answer(source, tuple(fitting))
        named = step.module in source.stem.lower()
        if written and (named or not self._others_answered(source, step)):
            return Answer(source, tuple(written))
        error = _syntax_error_hiding(source, function)
        if named and not any(cell.statements for cell in source.cells):
            error = error or next((cell.error for cell in source.cells), None)
        elif self._named_for_another(source, step):
            return None  # Another step's broken file, which merely mentions the name.
        return Answer(source, error=error) if error else None

    def _belongs_to_another(self, source: Source, step: Step) -> bool:
        """By its name; or because it answers one other step, and has only a part of this one."""
        if step.module in source.stem.lower():
            return False
        whole = all(_definitions(source, function) for function in step.functions)
        return (
            self._named_for_another(source, step)
            or not whole
            and self._others_answered(source, step)
        )

    def _named_for_another(self, source: Source, step: Step) -> bool:
        others = (other for other in self.course.steps if other != step)
        return any(other.module in source.stem.lower() for other in others)

    def _others_answered(self, source: Source, step: Step) -> bool:
        return any(
            definition.takes(function.arguments)
            for other in self.course.steps
            for function in other.functions
            if other != step
            for definition in _definitions(source, function)
        )


def _without_starters(
    course: Course, files: dict[str, bytes]
) -> tuple[dict[str, bytes], dict[str, str]]:
    """Set aside copies of the course's own files. Gives a note on each that has been changed."""
    given = {name: path for step in course.steps for name, path in step.given.items()}
    kept, notes = dict(files), {}
    for name, data in files.items():
        for own in (own for own in given if f"/{name}".endswith(f"/{own}")):
            kept.pop(name, None)
            if text_checksum(data) != text_checksum(given[own].read_bytes()):
                notes[name] = f"{name} has been changed. The checks use the course's own copy."
    return kept, notes


def _without_essays(course: Course, sources: list[Source]) -> list[Source]:
    """Beside code, a document is kept only if it has one of the course's functions written out."""
    names = "|".join(course.accepted_names)
    written = re.compile(rf"(?s)\bdef\s({names})\(.*?(\breturn\b|\byield\b|\Z)")
    kept = [
        source
        for source in sources
        if not is_document(source.name)
        or any(found[2] for cell in source.cells for found in written.finditer(cell.text))
    ]
    has_work = any(s.heading and not s.is_stub for source in kept for s in source.statements)
    return kept if has_work else sources


def _no_helpers(borrowed: list[Answer], sources: list[Source], step: Step) -> list[Answer]:
    """In another step's file, a function with the right name may be only a helper."""
    whole = [a for a in borrowed if all(_definitions(a.source, f) for f in step.functions)]
    has_own_file = any(step.module in source.stem.lower() for source in sources)
    likely = whole if whole or has_own_file else borrowed
    return likely if len({answer.source.code for answer in likely}) == 1 else []


def _rank(answer: Answer, step: Step, function: Function) -> tuple[bool, ...]:
    name, stem = answer.source.name.lower(), answer.source.stem.lower()
    exact = name.rpartition("/")[2] == step.file
    return (
        exact,
        exact and name.endswith(f"exercises/{step.file}"),
        name.endswith(".py") and original_stem(stem).endswith(step.module),
        step.module in stem,
        any(definition.takes(function.arguments) for definition in answer.definitions),
    )


def _definitions(source: Source, function: Function) -> list[Definition]:
    return [
        definition
        for statement in source.statements
        for definition in statement.definitions
        if definition.name in function.names and definition.imported_as not in function.names
        if function.unwritten or not definition.is_class
    ]


def _is_untouched(definition: Definition, function: Function) -> bool:
    return definition.is_stub or 0 < function.unwritten <= definition.unwritten


def _syntax_error_hiding(source: Source, function: Function) -> str | None:
    """The error in a cell that seems to define the function, but that Python cannot read."""
    broken = [cell for cell in reversed(source.cells) if cell.error]
    heading = rf"\b({'|'.join(function.names)})\s*{'[(:]' if function.unwritten else '[(]'}"
    return next((cell.error for cell in broken if re.search(heading, cell.text)), None)


def shapes_of(submission: Submission, steps: Iterable[Step]) -> dict[str, str]:
    """A digest of each step's main function, which is its last."""
    found = {}
    for step in steps:
        name = step.functions[-1].name
        if name in submission.answers and (place := submission.line_of(name)):
            shapes = read("shapes", "", submission.cells[place[0]].text) or {}
            if shape := shapes.get(submission.answers[name].definitions[-1].name):
                found[step.id] = shape
    return found
