"""Everyone's feedback in one zip, under the names that the class's platform takes back."""

import json
import re
from collections.abc import Callable, Sequence

from grader.classroom.reports.feedback import feedback_page, feedback_text
from grader.course import Course
from grader.errors import BadInput
from grader.results import SubmissionResult
from grader.storage import zipped


def feedback_zip(
    course: Course, graded: Sequence[SubmissionResult], page_of: Callable[[SubmissionResult], str]
) -> tuple[bytes, list[str]]:
    files, warnings = {}, []
    has_a_rule = any(result.student.lms in _RULES for result in graded)
    if has_a_rule and not any(result.student.entries for result in graded):
        raise BadInput("These results do not have the download's names. Grade the download again.")
    for result in graded:
        rule = _RULES.get(result.student.lms or "")
        if not has_a_rule:
            files[page_of(result)] = feedback_page(course, result).encode()
        elif found := rule and result.student.entries and rule(course, result):
            files[found[0]] = found[1]
        else:
            why = f"the platform would not take it back. Send {page_of(result)} yourself."
            warnings.append(f"{result.id} is left out: {why}")
    if not has_a_rule:
        warnings.append("This is no Canvas, Moodle or Brightspace class, so the pages go by id.")
    return zipped(files), warnings


def _for_canvas(course: Course, result: SubmissionResult) -> tuple[str, bytes] | None:
    """Canvas gives the file the name of the upload that it answers, so it must suit that."""
    student = result.student
    owner = f"_{student.lms_id}" if student.lms_id else re.escape(student.name)
    uploads = filter(None, (re.search(rf"{owner}_(\d+)_(.+)", entry) for entry in student.entries))
    for upload in list(uploads)[::-1]:
        if data := _suiting(upload[2].lower(), course, result):
            # It takes the first two numbers for the ids, and a group's name may have others.
            name = re.sub(r"[\W\d_]", "", student.name) or "student"
            who = f"{name}_{student.lms_id}" if student.lms_id else student.name
            # It ignores a name whose last part begins with "link", taking it for a URL's.
            file = re.sub(r"(?i)(^|_)(?=link[^_]*$)", r"\1on-", _one_part(upload[2]))
            return f"{who}_{upload[1]}_{file}", data
    return None


def _suiting(name: str, course: Course, result: SubmissionResult) -> bytes | None:
    text, page = feedback_text(course, result), feedback_page(course, result).encode()
    if name.endswith(".py"):
        return "".join(f"# {line}".rstrip() + "\n" for line in text.splitlines()).encode()
    if name.endswith(".ipynb"):
        cell = {"cell_type": "raw", "metadata": {}, "source": text}
        notebook = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
        return json.dumps(notebook).encode()
    if name.endswith(".zip"):
        return zipped({"feedback.html": page})
    return text.encode() if name.endswith(".txt") else page if name.endswith(".html") else None


def _for_moodle(course: Course, result: SubmissionResult) -> tuple[str, bytes]:
    who = "_".join(filter(None, [result.student.name.replace("_", " "), result.student.lms_id]))
    folder = f"{_one_part(who).lstrip('.~')}_assignsubmission_file"
    return f"{folder}/feedback.html", feedback_page(course, result).encode()


def _for_brightspace(course: Course, result: SubmissionResult) -> tuple[str, bytes]:
    numbers = result.student.entries[-1].partition(" - ")[0]
    folder = _one_part(f"{numbers} - {result.student.name}")
    return f"{folder}/feedback.html", feedback_page(course, result).encode()


def _one_part(name: str) -> str:
    return re.sub(r"[/\\\x00-\x1f\ud800-\udfff]", " ", name)


_RULES: dict[str, Callable[[Course, SubmissionResult], tuple[str, bytes] | None]] = {
    "canvas": _for_canvas,
    "moodle": _for_moodle,
    "brightspace": _for_brightspace,
}
