"""How late a submission is, and what that costs."""

from dataclasses import replace
from datetime import datetime
from math import ceil

from grader.grading.settings import Settings
from grader.results import Flag, Student, SubmissionResult, points

_ON_CANVAS = "Canvas says that it is late, but not by how much, so "


def days_after(due: datetime, submitted: datetime) -> float:
    """A time with no zone is taken to be in the other's."""
    if not (due.tzinfo and submitted.tzinfo):
        due, submitted = due.replace(tzinfo=None), submitted.replace(tzinfo=None)
    return max(0, (submitted - due).total_seconds() / 86_400)


def dated(student: Student, settings: Settings) -> Student:
    if not (settings.due and student.submitted):
        return student
    try:
        days = days_after(settings.due, datetime.fromisoformat(student.submitted))
    except ValueError:
        return student
    return replace(student, late=days > 0, days_late=days)


def share_lost(student: Student, settings: Settings, extension: float | str = 0) -> float:
    """Each day that has begun counts. Where it is not known whether to take points, none are."""
    if not student.late or isinstance(extension, str):
        return 0
    if student.days_late is None:
        return 0 if extension else settings.late_penalty
    days = ceil(round(student.days_late - extension, 6))
    return min(1, settings.late_penalty + days * settings.late_penalty_per_day) if days > 0 else 0


def penalised(result: SubmissionResult, settings: Settings) -> SubmissionResult:
    student, extension = dated(result.student, settings), result.adjustment.extension
    earned, late, submitted = result.without_use or (result.earned, student.late, student.submitted)
    # Moodle's worksheet tells of a student, and the other platforms of each upload.
    unaided = (
        student if student.lms == "moodle" else replace(student, late=late, submitted=submitted)
    )
    flags = [flag for flag in result.flags if flag.column != "extension"]
    if student.late and student.days_late is None and extension != "all":
        if extension and settings.penalises:
            cause = f"{_ON_CANVAS}the extension is taken to cover it."
            flags.append(Flag(cause, "", "extension", "all"))
        elif settings.late_penalty_per_day and not result.adjustment.add:
            cause = f"{_ON_CANVAS}no points were taken by the day."
            flags.append(Flag(cause, "", "extension", "all"))
    penalty = points(result.earned * share_lost(student, settings, extension))
    if penalty and result.unused and result.earned == result.max_score:
        cause = f"It is late, and this was not graded: {', '.join(result.unused)}."
        flags += [] if result.adjustment.use else [Flag(cause, "", "extension", "all")]
    return replace(
        result,
        student=student,
        flags=tuple(flags),
        penalty=penalty,
        automatic_penalty=points(earned * share_lost(dated(unaided, settings), settings)),
    )


def unknown_lateness(results: list[SubmissionResult], settings: Settings) -> str:
    """A warning, if lateness matters and the download does not tell it."""
    unknown = [r.student for r in results if r.student.days_late is None]
    unknown = [student for student in unknown if student.lms != "canvas" or settings.due]
    if not unknown or not (settings.penalises or settings.due):
        return ""
    reasons = {
        "canvas": "Canvas gives no time, so its own LATE mark counts, and `due` does not.",
        "moodle": "Moodle's download gives no time. `ladder export moodle` reads the worksheet's.",
    }
    usual = "Set `due`." if unknown[0].submitted else "The download gives no time."
    why = reasons.get(unknown[0].lms or "", usual)
    return f"The time of handing in is not known for {len(unknown)} of {len(results)}. {why}"
