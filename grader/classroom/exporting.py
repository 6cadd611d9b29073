"""Opens a folder for an export, with the decisions as they are now."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from grader.classroom import adjustments
from grader.classroom.changes import changed_keys, facts_of, needs_grading
from grader.classroom.deciding import decided, in_the_marks
from grader.classroom.folder import Folder
from grader.classroom.journal import JOURNAL
from grader.classroom.mends import edits, mends_of
from grader.classroom.publishing import publish
from grader.classroom.record import Member
from grader.classroom.run import mend_digest
from grader.classroom.settings import Settings
from grader.errors import BadInput
from grader.results import Adjustment, Student, SubmissionResult

Times = Callable[[list[SubmissionResult], Settings], dict[str, Student]]


class Opened(NamedTuple):
    results: list[SubmissionResult]
    settings: Settings
    changes: list[str]
    notices: list[str]


def opened(path: Path, times: Times | None = None) -> Opened:
    """Its pages are brought up to date too. `times` reads lateness from a worksheet."""
    folder = Folder(path)
    missing = BadInput(
        f"{path} has no results.json. It must be the output folder of `ladder grade`."
    )
    if not folder.has_results:
        raise missing
    if not any((folder.root / name).exists() for name in ("settings", adjustments.FILE, JOURNAL)):
        return Opened(folder.results, folder.settings(folder.course()), [], [])
    with folder.locked():
        if not folder.has_results:
            raise missing
        graded = list(map(folder.with_code, folder.results))
        settings = folder.with_seed(folder.settings(folder.course()))
        most = max((result.max_score for result in graded), default=0)
        members, decisions, _ = in_the_marks(folder, most)
        is_the_folders = folder.results_file.name == "results.json"
        for cause in _ungraded(folder, settings, members, decisions) if is_the_folders else ():
            raise BadInput(f"{cause}, and must be graded. Run `ladder grade` on this folder again.")
        told = times(graded, settings) if times else {}
        for result in (result for result in graded if result.id in told):
            one = told[result.id]
            folder.memory.worksheet[result.id] = {
                "handin": result.handin,
                "student": {
                    "late": one.late,
                    "submitted": one.submitted,
                    "days_late": one.days_late,
                    "due": one.due,
                    "is_extended": one.is_extended,
                },
            }
        final = decided(folder, graded, settings, decisions)
        changes = publish(folder, final, settings) if is_the_folders else []
    return Opened(final, settings, changes, folder.notices + adjustments.stray_copies(folder.root))


def _ungraded(
    folder: Folder, settings: Settings, members: list[Member], decisions: Mapping[str, Adjustment]
) -> Iterator[str]:
    """The changes that an export cannot apply, since it runs no code."""
    facts = facts_of(settings)
    if needs_grading(changed_keys(folder.memory.settings or facts, facts)):
        yield f"The settings or the seed in {folder.root} have been edited"
    for id in sorted({member.id for member in members} ^ folder.by_id.keys()):
        yield f"Whether {id} is in the marks has changed in {adjustments.FILE}"
    for result in folder.results:
        asked = adjustments.without_review(decisions.get(result.id, Adjustment()))[0].use
        if asked not in (result.adjustment.use, adjustments.last_use(result)):
            yield f"The file that counts for {result.id} has changed in {adjustments.FILE}"
        mends = mend_digest(mends_of(folder, result.id, result.student))
        if any(edits(folder, result)) or mends != (result.mend.files if result.mend else ""):
            yield f"The code of {result.id} has been changed in code/ or mended/"
