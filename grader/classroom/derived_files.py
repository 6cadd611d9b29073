"""The viva's pages and the explained cases, which must not outlive the code that they show."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from grader import stored
from grader.classroom.folder import Folder, file_name
from grader.classroom.journal import FileChange
from grader.display.html import render
from grader.errors import BadInput
from grader.results import SubmissionResult

PAGES = "questions", "key"

Sections = Mapping[str, Mapping[str, str]]  # Each student's part of each page, by id.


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
