"""Finds a function that was probably meant as an answer, but whose name or place is not right."""

import re
from collections.abc import Iterator, Sequence
from copy import copy
from difflib import SequenceMatcher
from typing import NamedTuple

from grader.course import Function, Step
from grader.submission.answers import ALIKE, Answer, Submission
from grader.submission.source import Definition, Source


class Candidate(NamedTuple):
    """A function that may be meant as an answer, although it has another name."""

    likeness: float  # Of its name to the right one, from 0 to 1.
    name: str
    file: str

    @property
    def has_a_near_name(self) -> bool:
        return self.likeness >= ALIKE


def candidates(submission: Submission, wanted: str) -> list[Candidate]:
    """The functions whose name is near, or whose arguments fit. The likeliest comes first."""
    step, function = _declared(submission, wanted)
    taken = submission.course.accepted_names
    found = set()
    for source in (s for s in submission.sources if not _is_another_weeks(s, submission)):
        is_elsewhere = _is_for_another(source, submission, step)
        fitting = [] if is_elsewhere else list(_stand_ins(source, step, function))
        for one in _definitions(source):
            likeness = max(_likeness(one.name, name) for name in function.names)
            is_alike = one.is_class if function.unwritten else one.fewest
            is_free = is_alike and not one.is_stub and one.name not in taken
            if is_free and (likeness >= ALIKE or one in fitting):
                found.add(Candidate(likeness, one.name, source.name))
    return sorted(found, reverse=True)


def near_miss(submission: Submission, wanted: str) -> str | None:
    """A message about it, for a function that has no answer."""
    step, function = _declared(submission, wanted)
    written = re.compile(rf"(?m)^[ \t]*def ({'|'.join(function.names)})\(")
    for cell in (cell for source in submission.sources for cell in source.skipped):
        if written.search(cell.text) and re.search(r"(?m)^[ \t]+return\b", cell.text):
            return (
                f"{wanted} was not found, but {cell.label} has it, and that cell is not run.\n\n"
                "If it is your answer, put it in a code cell that has no %% line of its own."
            )
    for source in (s for s in submission.sources if not _is_for_another(s, submission, step)):
        if re.search(rf"(?m)^[ \t]+def {wanted}\(self", source.code):
            return (
                f"{wanted} was not found, but {source.name} has a method of that name.\n\n"
                "The checks call a plain function. If it is your answer, take it out of its class."
            )
    kind = "class" if function.unwritten else "function"
    for _, name, file in candidates(submission, wanted):
        return (
            f"{wanted} was not found, but {file} has a {kind} called {name}.\n\n"
            f"The checks look for the exact name. If that is your answer, rename it {wanted}."
        )
    return None


def _declared(submission: Submission, wanted: str) -> tuple[Step, Function]:
    step = submission.course.functions[wanted]
    return step, next(function for function in step.functions if function.name == wanted)


def _is_for_another(source: Source, submission: Submission, step: Step) -> bool:
    return any(other.module in source.stem for other in submission.course.steps if other != step)


def _is_another_weeks(source: Source, submission: Submission) -> bool:
    """Whether it is named for a step that this pack or site leaves out."""
    found = re.match(r"s(\d\d)_", source.stem)
    numbers = [step.number for step in submission.course.steps]
    return bool(found and submission.course.is_pack and int(found[1]) not in numbers)


def _stand_ins(source: Source, step: Step, function: Function) -> Iterator[Definition]:
    """Functions with the right arguments that no other calls, where the stub is not in sight."""
    own = _definitions(source)
    if function.name in (one.name for one in own):
        return
    for one in (one for one in own if one.fewest and one.takes(function.arguments)):
        is_helper = re.search(rf"(?m)^ +(?! |print).*\b{one.name}\b", source.code)
        if source.name.endswith(step.file) or not (is_helper or one.is_method or one.is_stub):
            yield one


def _definitions(source: Source) -> list[Definition]:
    return [one for statement in source.statements for one in statement.definitions]


def _likeness(name: str, wanted: str) -> float:
    return SequenceMatcher(
        None, name.lower().replace("_", ""), wanted.lower().replace("_", "")
    ).ratio()


def stands_for(submission: Submission, steps: Sequence[Step], file: str, name: str) -> list[str]:
    """The unanswered functions that a function of another name may be meant as."""
    return [
        wanted
        for step in steps
        for wanted in unanswered(submission, step)
        if any((one.file, one.name) == (file, name) for one in candidates(submission, wanted))
    ]


def unanswered(submission: Submission, step: Step) -> Iterator[str]:
    """Its functions that have no answer under their own names."""
    for function in step.functions:
        answer = submission.answers.get(function.name)
        names = {definition.name for definition in answer.definitions} if answer else set()
        if not answer or names and names.isdisjoint(function.names):
            yield function.name


def under_a_near_name(submission: Submission, function: str) -> Submission | None:
    """The submission as it would be if its misspelt function had the right name."""
    for one in (one for one in candidates(submission, function) if one.has_a_near_name):
        renamed = copy(submission)
        [source] = [source for source in submission.sources if source.name == one.file]
        own = (d for s in source.statements for d in s.definitions if d.name == one.name)
        renamed.answers = submission.answers | {function: Answer(source, tuple(own))}
        return renamed
    return None
