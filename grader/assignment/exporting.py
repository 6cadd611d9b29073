"""Opens a folder for an export, with the decisions as they are now."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from grader.assignment import adjustments
from grader.assignment.folder import Folder
from grader.assignment.publishing import decided, publish
from grader.errors import BadInput
from grader.grading.settings import Settings
from grader.results import Adjustment, Student, SubmissionResult

Times = Callable[[list[SubmissionResult], Settings], dict[str, Student]]


class Opened(NamedTuple):
    results: list[SubmissionResult]
    settings: Settings
    changes: list[str]


def opened(path: Path, times: Times | None = None) -> Opened:
    """Its pages are brought up to date too. `times` reads lateness from a worksheet."""
    folder = Folder(path)
    if not folder.results_file.exists():
        raise BadInput(
            f"{path} has no results.json. It must be the output folder of `ladder grade`."
        )
    if not (folder.has_settings or (folder.root / adjustments.FILE).exists()):
        return Opened(folder.results, folder.settings(folder.course()), [])
    with folder.locked():
        graded = list(map(folder.with_code, folder.results))
        settings, students = folder.settings(folder.course()), {r.id: r.student for r in graded}
        most = max((result.max_score for result in graded), default=0)
        decisions, _ = adjustments.read_adjustments(folder.root, students, most)
        for result in graded:
            if decisions.get(result.id, Adjustment()).use != result.adjustment.use:
                raise BadInput(
                    f"The file that counts for {result.id} has changed in {adjustments.FILE}, and "
                    "must be graded. Run `ladder grade` on this folder again."
                )
        told = times(graded, settings) if times else {}
        for result in (result for result in graded if result.id in told):
            facts = {
                key: getattr(told[result.id], key) for key in ("late", "submitted", "days_late")
            }
            folder.memory.worksheet[result.id] = {"handin": result.handin, "student": facts}
        final = decided(folder, graded, settings, decisions)
        is_current = final == graded or folder.results_file.name != "results.json"
        changes = [] if is_current else publish(folder, final, replace(settings, seed=None))
    return Opened(final, settings, changes)
