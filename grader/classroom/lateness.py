"""How late a submission is, and what that costs."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime, tzinfo
from math import ceil

from grader.classroom.settings import Settings
from grader.results import Flag, Student, SubmissionResult, points

_DAY = 86_400  # Seconds.
_ON_CANVAS = "Canvas says that it is late, but not by how much, so "


def in_zone(time: datetime, zone: tzinfo | None) -> datetime:
    """Gives the time as a clock in the zone shows it. One with no zone is taken to be there."""
    return time.astimezone(zone) if time.tzinfo and zone else time.replace(tzinfo=zone)


def days_after(due: datetime, submitted: datetime, zone: tzinfo | None = None) -> float:
    """Counts days by the zone's clock, so that the day on which it is changed is still one day."""
    if not zone and due.tzinfo and submitted.tzinfo:
        elapsed = (submitted - due).total_seconds() / _DAY
        shown = (submitted.replace(tzinfo=None) - due.replace(tzinfo=None)).total_seconds() / _DAY
        # Offsets that are an hour apart show a change of some clocks, which may be the student's.
        by_the_clock = min(shown, elapsed) if abs(shown - elapsed) < 1.1 / 24 else elapsed
    else:
        zone = zone or due.tzinfo or submitted.tzinfo
        due, submitted = in_zone(due, zone), in_zone(submitted, zone)
        by_the_clock = (submitted - due).total_seconds() / _DAY
        elapsed = (submitted.timestamp() - due.timestamp()) / _DAY if zone else by_the_clock
    # Within hours of the deadline, the clock's jump must not make anyone late, or on time.
    return max(0, elapsed if elapsed < 0.5 else by_the_clock)


def dated(student: Student, settings: Settings) -> Student:
    """Gives the student with how late they are, where a time or the platform tells that."""
    days = student.days_late
    with suppress(ValueError, OverflowError):  # `unknown_lateness` reports it.
        counts = student.due and (student.is_extended or not settings.due)
        own = datetime.fromisoformat(student.due or "") if counts else None
        if student.submitted and (own or settings.due):
            submitted = datetime.fromisoformat(student.submitted)
            deadlines = filter(None, [own, settings.due])
            days = min(days_after(due, submitted, settings.timezone) for due in deadlines)
    if days is None:
        return student
    return replace(student, late=_days_begun(days, settings) > 0, days_late=days)


def _days_begun(days_late: float, settings: Settings) -> int:
    return ceil(round(days_late - settings.grace * 60 / _DAY, 6))


def share_lost(student: Student, settings: Settings, extension: float | str = 0) -> float:
    """Each day that has begun counts. Where it is not known whether to take points, none are."""
    if not student.late or isinstance(extension, str):
        return 0
    if student.days_late is None:
        return 0 if extension else settings.late_penalty
    days = _days_begun(student.days_late - extension, settings)
    return min(1, settings.late_penalty + days * settings.late_penalty_per_day) if days > 0 else 0


def penalised(result: SubmissionResult, settings: Settings) -> SubmissionResult:
    student, extension = dated(result.student, settings), result.adjustment.extension
    earned, late, submitted = result.without_use or (result.earned, student.late, student.submitted)
    # Moodle's worksheet tells of a student, and the other platforms of each upload.
    automatic = (
        student if student.lms == "moodle" else replace(student, late=late, submitted=submitted)
    )
    flags = [flag for flag in result.flags if flag.column != "extension"]
    stated = replace(result, student=student).lateness
    if stated.late and stated.days_late is None and extension != "all":
        if extension and settings.penalises:
            cause = f"{_ON_CANVAS}the extension is taken to cover it."
            flags.append(Flag(cause, "", "extension", "all"))
        elif settings.late_penalty_per_day and not result.adjustment.add:
            cause = f"{_ON_CANVAS}no points were taken by the day. Give `days_late`."
            flags.append(Flag(cause, "", "extension", "all"))
    penalty = points(result.earned * share_lost(stated, settings, extension))
    return replace(
        result,
        student=student,
        flags=tuple(flags),
        penalty=penalty,
        automatic_penalty=points(earned * share_lost(dated(automatic, settings), settings)),
    )


def unknown_lateness(results: list[SubmissionResult], settings: Settings) -> str:
    """A warning, if lateness matters and the download does not tell it."""
    unknown = [r for r in results if r.lateness.days_late is None]
    unknown = [r for r in unknown if r.student.lms != "canvas" or settings.due or settings.grace]
    if not unknown or not (settings.penalises or settings.due):
        return ""
    why = " ".join(dict.fromkeys(_why_unknown(result, settings) for result in unknown))
    return f"The time of handing in is not known for {len(unknown)} of {len(results)}. {why}"


def _why_unknown(result: SubmissionResult, settings: Settings) -> str:
    student = result.student
    if student.lms == "canvas":
        return "Canvas gives no time, so its own LATE mark counts, and `due` and `grace` do not."
    if student.lms == "moodle":
        return "Moodle's download gives no time. `ladder export moodle` reads the worksheet's."
    if student.lms is None and not student.submitted:
        return "The download gives no time. `days_late` in adjustments.csv can."
    if student.submitted and not settings.due:
        return "Set `due`."
    return f"That of {result.id} cannot be read."
