"""Finds a function that was probably meant as an answer, but whose name or place is not right."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from grader.course import Function, Step
from grader.submission.answers import Submission
from grader.submission.source import Definition, Source

_ALIKE = 0.75


def near_miss(submission: Submission, wanted: str) -> str | None:
    """A message about it, for a function that has no answer."""
    course = submission.course
    step = course.functions[wanted]
    [function] = [function for function in step.functions if function.name == wanted]
    written = re.compile(rf"(?m)^[ \t]*def ({'|'.join(function.names)})\(")
    for cell in (cell for source in submission.sources for cell in source.skipped):
        if written.search(cell.text) and re.search(r"(?m)^[ \t]+return\b", cell.text):
            return (
                f"{wanted} was not found, but {cell.label} has it, and that cell is not run.\n\n"
                "If it is your answer, put it in a code cell that has no %% line of its own."
            )
    taken = {name for s in course.steps for f in s.functions for name in f.names}
    found = [
        (max(_likeness(one.name, name) for name in function.names), one.name, source.name)
        for source in submission.sources
        for one in _definitions(source)
        if not one.is_stub and one.name not in taken and one.fewest
    ]
    others = [other.module for other in course.steps if other != step]
    for source in submission.sources:
        if any(module in source.stem for module in others):
            continue
        if re.search(rf"(?m)^[ \t]+def {wanted}\(self", source.code):
            return (
                f"{wanted} was not found, but {source.name} has a method of that name.\n\n"
                "The checks call a plain function. If it is your answer, take it out of its class."
            )
        spare = (one for one in _stand_ins(source, step, function) if one.name not in taken)
        found += [(_ALIKE, one.name, source.name) for one in spare]
    likeness, name, file = max(found, default=(0, "", ""))
    if likeness < _ALIKE:
        return None
    return (
        f"{wanted} was not found, but {file} has a function called {name}.\n\n"
        f"The checks look for the exact name. If that is your answer, rename it {wanted}."
    )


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
