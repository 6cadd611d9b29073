"""Finds the files of a workspace in a zip or a .py file that a learner has opened."""

import tempfile
from pathlib import Path, PurePosixPath

from grader import storage
from grader.course import Course
from grader.errors import BadInput
from grader.submission.answers import Submission
from grader.submission.files import entries_at, read_entries


def files_in_upload(course: Course, name: str, data: bytes) -> dict[str, str]:
    """Their text, by their names in exercises/. An untouched stub is left out."""
    with tempfile.TemporaryDirectory() as folder:
        storage.write(path := Path(folder, PurePosixPath(name).name), data)
        code = {n: text for n, text in read_entries(entries_at(path)).items() if n.endswith(".py")}
    written = {
        n: text for n, text in code.items() if not any(s.is_stub(text) for s in course.steps)
    }
    if not written:
        raise BadInput(f"{name} has no Python file with any work in it.")
    places = {n: _in_exercises(n) for n in written}
    submission = Submission(course, written)
    for step in (step for step in course.steps if step.file not in places.values()):
        answer = submission.answer_to(step)
        if answer and places[answer.source.name] not in (other.file for other in course.steps):
            places[answer.source.name] = step.file  # Such as "s04_word_ladder (2).py".
    if len(set(places.values())) < len(places):
        raise BadInput(
            f"{name} has two files of one name. Unzip it, and open the one that you want."
        )
    return {places[n]: storage.decoded(n, text) for n, text in written.items()}


def _in_exercises(name: str) -> str:
    _, found, rest = name.rpartition("exercises/")
    return rest if found else PurePosixPath(name).name
