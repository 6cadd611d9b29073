"""Writes everything that shows the marks, and removes what shows code that has since changed."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from grader import storage, stored
from grader.classroom import adjustments
from grader.classroom.changes import changed_keys, facts_of, moved_marks, setting_changes
from grader.classroom.exports.gradebook import grades_csv
from grader.classroom.folder import Folder, file_name
from grader.classroom.journal import FileChange, change_together
from grader.classroom.mends import code_checksum
from grader.classroom.reports.class_report import report_page
from grader.classroom.reports.feedback import feedback_page
from grader.classroom.results_file import result_to_json
from grader.classroom.saved_results import seed_document
from grader.classroom.settings import Settings
from grader.display.html import render
from grader.engine import build
from grader.errors import BadInput
from grader.results import SubmissionResult

PAGES = "questions", "key"

Sections = Mapping[str, Mapping[str, str]]  # Each student's part of each page, by id.


def begin(folder: Folder, settings: Settings) -> None:
    """Stores a new folder's settings and seed, in case its first run is stopped."""
    change_together(folder.root, _remembered(folder, settings))


def publish(folder: Folder, final: Sequence[SubmissionResult], settings: Settings) -> list[str]:
    """All the files change, or none does. Returns what has changed, in words."""
    memory, after = folder.memory, facts_of(settings)
    before = folder.settings_last_used() if folder.results else after
    if before is None:
        news, keys = ["The earlier settings cannot be read, so they may have differed."], [*after]
    else:
        news, keys = list(setting_changes(before, after)), changed_keys(before, after)
    changes = [*news, *moved_marks(folder.results, final, keys)]
    if changes or list(map(_facts, final)) != list(map(_facts, folder.results)):
        memory.graded_at = time.strftime("%Y-%m-%d %H:%M")
    memory.changes, memory.settings = changes or memory.changes, after
    document, backups = _results_json(final), folder.root / "backups"
    is_first = not (folder.results_file.exists() or backups.exists())
    undone = [] if memory.checksums else list(_untracked_edits(folder, final))
    try:
        change_together(folder.root, _contents(folder, final, settings, document))
    except PermissionError as error:
        raise BadInput(
            f"{error.filename} cannot be replaced: {error.strerror}. If it is open in another "
            "program, such as Excel, close it. Then run this again: the grading is saved, and the "
            f"reports in {folder.root} are still the old ones."
        ) from None
    for copy in list(backups.glob("assignment.json.*")) if is_first else ():
        copy.unlink()  # It is only what `begin` wrote.
        with suppress(OSError):
            backups.rmdir()
    folder.notices += undone
    folder.keep_spare(document)
    if not (folder.root / adjustments.FILE).exists():
        storage.write(folder.root / adjustments.FILE, adjustments.HEADINGS)
    return changes


def page_of(result: SubmissionResult) -> str:
    return f"feedback/{file_name(result.id)}.html"


def _facts(result: SubmissionResult) -> object:
    return result.id, result.handin, result.score, result.adjustment


def _untracked_edits(folder: Folder, final: Sequence[SubmissionResult]) -> Iterator[str]:
    """An earlier release kept no checksums, so an edit in its code/ shows only after grading."""
    for now in final:
        if (was := folder.by_id.get(now.id)) and was.handin == now.handin and not now.mend:
            for label, text in folder.with_code(was).code.items():
                if text != now.code.get(label, text):
                    path = folder.code_files(was)[label]
                    yield f"Your edit of {path} is in backups/. Make it again, and it will count."


def _results_json(final: Sequence[SubmissionResult]) -> str:
    engine = next((result.engine for result in final if result.engine), build.digest())
    return stored.as_json_lines("submissions", map(result_to_json, final), engine=engine)


def _remembered(folder: Folder, settings: Settings) -> Iterator[FileChange]:
    if settings.seed:
        yield folder.root / "seed.json", seed_document(settings.seed)
    yield from folder.remembering(settings)


def _contents(
    folder: Folder, final: Sequence[SubmissionResult], settings: Settings, document: str
) -> Iterator[FileChange]:
    out, memory = folder.root, folder.memory
    # First, as the likeliest to be open.
    yield out / "grades.csv", grades_csv(final, settings.plan("").steps)
    yield out / "results.json", document
    yield out / "record.json", folder.record_document()
    code = {p: r.code[label] for r in final for label, p in folder.code_files(r).items()}
    memory.checksums = {
        p.relative_to(out).as_posix(): code_checksum(text) for p, text in code.items()
    }
    yield from _remembered(folder, settings)
    stale = _own_files(folder, folder.results) - _own_files(folder, final)
    yield from ((path, None) for path in sorted(stale))
    yield from code.items()
    yield from without_the_outdated(folder, final)
    for result in final:
        yield out / page_of(result), feedback_page(settings.course, result)
        yield folder.code_of_choices(result)
    pages = {result.id: page_of(result) for result in final}
    about = memory.graded_at, memory.changes, memory.reference_shapes
    yield out / "report.html", report_page(settings, final, pages, *about)


def _own_files(folder: Folder, graded: Sequence[SubmissionResult]) -> set[Path]:
    """Anything else in these folders is the instructor's."""
    code = {path for result in graded for path in folder.code_files(result).values()}
    choices = {folder.choices_file(result) for result in graded}
    return code | choices | {folder.root / page_of(result) for result in graded}


def stored_sections(folder: Folder) -> Sections:
    def sections(document: Any) -> Sections:
        return {id: {p: str(own[p]) for p in PAGES} for id, own in document["sections"].items()}

    with suppress(FileNotFoundError, BadInput):
        return stored.read("", (folder.root / "viva" / ".sections.json").read_bytes(), sections)
    return {}  # `ladder viva` makes them again.


def viva_files(folder: Folder, sections: Sections) -> Iterator[FileChange]:
    home, in_order = folder.root / "viva", dict(sorted(sections.items()))
    for page in PAGES:
        text = render(f"viva_{page}.html", sections=[own[page] for own in in_order.values()])
        yield home / f"{page}.html", text if sections else None
    document = stored.as_json({"sections": in_order})
    yield home / ".sections.json", document if sections else None


def explained_cases(folder: Folder, id: str) -> Iterator[FileChange]:
    """Give the changes that remove what `ladder explain` wrote for this student."""
    return ((path, None) for path in folder.root.glob(f"explain/{file_name(id)}/case_*.py"))


def without_the_outdated(folder: Folder, final: Sequence[SubmissionResult]) -> Iterator[FileChange]:
    now = {result.id: _code_of(result) for result in final}
    outdated = [result.id for result in folder.results if now.get(result.id) != _code_of(result)]
    for id in outdated:
        yield from explained_cases(folder, id)
    sections = stored_sections(folder)
    gone = [id for id in outdated if id in sections or not sections]
    if gone and (folder.root / "viva" / "questions.html").exists():
        whose = ", ".join(gone) if sections else "everyone"
        folder.notices.append(f"Code has changed, so run `ladder viva` again for {whose}.")
        yield from viva_files(folder, {id: own for id, own in sections.items() if id not in gone})


def _code_of(result: SubmissionResult) -> object:
    return result.handin, result.mend and result.mend.files, result.adjustment.use, result.used
