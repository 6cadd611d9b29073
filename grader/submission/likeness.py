"""Tells answers that are the same apart from names and comments."""

from collections.abc import Iterable

from grader.course import Step
from grader.engine.reading import read
from grader.submission.answers import Submission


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
