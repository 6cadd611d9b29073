"""Puts the decisions on the automatic marks, finds those that are stale, and offers options."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from grader.classroom.adjustments import FILE, read_adjustments, with_review, without_review
from grader.classroom.choices import NOBODY, UNMENDED
from grader.classroom.folder import Folder
from grader.classroom.lateness import penalised
from grader.classroom.record import Member
from grader.classroom.reports.review import REVIEW, over_the_maximum, review_items
from grader.classroom.settings import Settings
from grader.errors import BadInput
from grader.results import (
    Adjustment,
    Basis,
    CheckResult,
    Choice,
    Feedback,
    Flag,
    Option,
    StepResult,
    SubmissionResult,
)

_UNDECIDED = Adjustment()
_ON_TIME = " (on time)"
_AGAIN = "Choose an option in the report; or, to keep things as they are, change the row's comment."


def in_the_marks(
    folder: Folder, most: float
) -> tuple[list[Member], dict[str, Adjustment], dict[str, int]]:
    """Those of the record whom no decision leaves out; the decisions; and the row of each."""
    members = folder.record.members()
    students = {member.id: member.student for member in members}
    decisions, rows = read_adjustments(folder.root, students, most)
    out = [id for id, row in decisions.items() if without_review(row)[0].use.lower() == NOBODY]
    if out and len(out) == len(members):
        raise BadInput(f"`use` in {folder.root / FILE} leaves everybody out of the marks.")
    folder.notices += [f"Left out of the marks by `use`: {', '.join(sorted(out))}."] if out else []
    return [member for member in members if member.id not in out], decisions, rows


def decided(
    folder: Folder,
    graded: Sequence[SubmissionResult],
    settings: Settings,
    decisions: Mapping[str, Adjustment],
) -> list[SubmissionResult]:
    final = []
    for result in graded:
        told = result.student.entry_in(folder.memory.worksheet, result.id)
        if told and told["handin"] == result.handin:  # Or it may have been handed in again.
            result = replace(result, student=replace(result.student, **told["student"]))
        row = decisions.get(result.id, _UNDECIDED)
        was = result.student.entry_in(folder.by_id, result.id) or result
        final.append(_decide(was, result, row, settings))
    return final


def _decide(
    was: SubmissionResult, now: SubmissionResult, row: Adjustment, settings: Settings
) -> SubmissionResult:
    """The adjustment of `now` holds the `use` that it was graded with."""
    decision, review = without_review(row)
    basis = _basis(was, now, row)
    is_as_seen = basis[1:] == (now.handin, now.earned, now.max_score)
    is_same_mend = now.mend and was.mend and now.mend.files == was.mend.files
    now = replace(
        now,
        adjustment=decision._replace(use=now.adjustment.use),
        basis=None if row == _UNDECIDED else basis,
        mend=was.mend if is_same_mend else now.mend,
        reviewed=bool(review) and is_as_seen,
        flags=tuple(f for f in now.flags if f.column != REVIEW and not _is_about_a_choice(f, now)),
    )
    now = penalised(now, settings)
    others = [_option_for(choice, now, settings) for choice in now.choices]
    causes = [*_stale(now, basis, decision, others), "" if now.reviewed else over_the_maximum(now)]
    flags = [Flag(cause, "", REVIEW) for cause in causes if cause]
    if not (now.reviewed or now.adjustment.use or decision.mark is not None):
        flags += _better_choices(now, others)
    now = replace(now, flags=(*flags, *now.flags), options=())
    if now.score is None or not review_items(now):
        return now
    return replace(now, options=tuple(_options(now, others, review, settings)))


def _basis(was: SubmissionResult, now: SubmissionResult, row: Adjustment) -> Basis:
    """A row that has been changed was decided on the results as they then stood."""
    if was.basis and was.basis.row == row:
        return was.basis
    shown = {choice.use: choice.earned for choice in was.choices} | {was.adjustment.use: was.earned}
    if (now.mend and now.mend.files) != (was.mend and was.mend.files):
        shown = {}  # The row was written with the new mend in mind.
    handin = was.handin if was.handin or not was.steps else now.handin  # It was not always kept.
    return Basis(row, handin, shown.get(now.adjustment.use, now.earned), was.max_score)


def _is_about_a_choice(flag: Flag, result: SubmissionResult) -> bool:
    return flag.column == "use" and bool(result.choices)


def _stale(
    now: SubmissionResult, basis: Basis, asked: Adjustment, others: Sequence[Option]
) -> Iterator[str]:
    """Why a decision may no longer be what its maker meant."""
    if now.reviewed:
        return
    if asked.use != now.adjustment.use:
        yield f"Your choice, {asked.use}, no longer fits the work, and is not applied."
    is_mend_used = UNMENDED not in now.adjustment.use
    if now.mend and is_mend_used and now.mend.handin != now.handin:
        yield "New work has come since you mended this. Your files still replace their namesakes."
    is_new_work, is_regraded = basis.handin != now.handin, basis.earned != now.earned
    is_changed = is_new_work or is_regraded or basis.max_score != now.max_score
    affected = {
        "mark": asked.mark is not None and is_changed,
        "add": asked.add and is_changed,
        "extension": asked.extension and is_new_work and now.student.late,
        "days_late": asked.days_late is not None and is_new_work,
        "use": now.adjustment.use and (is_regraded or is_changed and others),
    }
    if columns := " and ".join(f"`{column}`" for column, holds in affected.items() if holds):
        what = "New work has come" if is_new_work else "The grading has changed"
        yield (
            f"{what} since you set {columns}. The checks gave {basis.earned} then, and now give "
            f"{now.earned}. {_AGAIN}"
        )


def _better_choices(now: SubmissionResult, others: Sequence[Option]) -> list[Flag]:
    """Work that was on time is a real choice at any mark, since a policy may demand it."""
    found = [
        f"{option.row.use} gives {option.score}"
        for option, choice in zip(others, now.choices)
        if option.score > (now.score or 0)
        or option.score != now.score
        and now.penalty
        and choice.earned
        and option.about.endswith(_ON_TIME)
    ]
    return [Flag(f"Other work was handed in: {'; '.join(found)}.", "", "use")] if found else []


def _option_for(choice: Choice, now: SubmissionResult, settings: Settings) -> Option:
    """The choice, with the student's extension and added points, but not a mark of their own."""
    row = now.adjustment._replace(mark=None, use=choice.use)
    student = now.student
    if student.lms != "moodle":  # Its worksheet tells of a student, and the others of each upload.
        student = replace(student, late=choice.late, submitted=choice.submitted)
    steps = (StepResult("", (CheckResult("", "", False, choice.earned, Feedback("passed")),)),)
    other = replace(now, status="graded", steps=steps, student=student, adjustment=row)
    other = penalised(other, settings)
    when = " (late)" if other.lateness.late else _ON_TIME if now.lateness.late else ""
    return Option(choice.about + when, row, other.score or 0, choice.code)


def _options(
    now: SubmissionResult, others: Sequence[Option], review: int, settings: Settings
) -> Iterator[Option]:
    """Each row is whole. As a review, it replaces any rows that the student has."""
    row, code = now.adjustment, now.graded_code
    rows = {"Leave it as it is": row}
    if row.mark is not None or row.add:
        rows["Go by the checks, without your `mark` or `add`"] = row._replace(mark=None, add=0)
    if row.extension:
        rows["Withdraw the extension"] = row._replace(extension=0)
    if over_the_maximum(now):
        rows["Give the maximum"] = row._replace(mark=now.max_score, add=0)
    if any(flag.column == "extension" for flag in now.flags):
        rows["Waive the lateness"] = row._replace(extension="all")
    own = [
        Option(about, one, penalised(replace(now, adjustment=one), settings).score or 0, code)
        for about, one in rows.items()
    ]
    seen = set()
    for option in [*own, *others]:
        if (same := (option.score, tuple(option.code.values()))) not in seen:
            seen.add(same)
            if now.basis:
                option = option._replace(about=f"{option.about}. It replaces their rows above it")
            is_plain = not now.basis and option.row.use
            yield option if is_plain else option._replace(row=with_review(option.row, review + 1))
