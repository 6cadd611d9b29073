"""Files that an instructor has mended. They lie in mended/ID/, over those of the student."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from grader import storage
from grader.checking.plan import Plan
from grader.classroom.adjustments import Ids
from grader.classroom.choices import UNMENDED, UploadHistory
from grader.classroom.downloads.platforms import recognise
from grader.classroom.downloads.students import individuals
from grader.classroom.folder import Folder, file_name
from grader.classroom.record import Member, digest
from grader.errors import BadInput
from grader.results import Student, SubmissionResult
from grader.storage import text_checksum
from grader.submission import files


def mends_of(folder: Folder, id: str, student: Student) -> dict[str, bytes]:
    home = _home(folder, id, student)
    return (
        files.gathered(files.entries_at(home), files.UploadContents()).files
        if home.is_dir()
        else {}
    )


def history_of(folder: Folder, plan: Plan, member: Member) -> UploadHistory:
    versions, is_back = folder.record.versions(member)
    has_code = versions and any(contents.files for _, contents in versions[-1])
    handin = digest(versions[-1]) if has_code else ""
    return UploadHistory(
        plan, versions, mends_of(folder, member.id, member.student), handin, is_back
    )


def files_graded(folder: Folder, plan: Plan, result: SubmissionResult) -> dict[str, bytes]:
    return _history_behind(folder, plan, result).under(result.adjustment.use)[1]


def _history_behind(folder: Folder, plan: Plan, result: SubmissionResult) -> UploadHistory:
    """As the record stood when the result was made."""
    versions, _ = folder.stored_record.versions(folder.stored_members[result.id])
    return UploadHistory(plan, versions, mends_of(folder, result.id, result.student))


def code_checksum(text: str | bytes) -> int:
    """As a number, which is how assignment.json stores it."""
    return int(text_checksum(storage.encoded(text)), 16)


def edits(folder: Folder, result: SubmissionResult) -> Iterator[tuple[str, Path]]:
    """The student's files in code/ that are no longer as they were written, by their labels."""
    for label, path in folder.code_files(result).items():
        written = folder.memory.checksums.get(path.relative_to(folder.root).as_posix())
        if written is not None and path.exists() and code_checksum(path.read_bytes()) != written:
            yield label, path


def take_edits(folder: Folder, plan: Plan) -> None:
    """Makes a mend of each edit in code/, before that folder is written again."""
    for result in folder.results:
        mended: dict[str, bytes] = {}
        for label, path in edits(folder, result):
            name, _, cell = label.partition(", cell ")
            if cell:
                notebook = mended.get(name) or files_graded(folder, plan, result).get(name, b"")
                home = _home(folder, result.id, result.student)
                mended[name] = _with_cell(notebook, int(cell), path, home)
            else:
                mended[name] = path.read_bytes()
        if result.mend and result.mend.handin == result.handin:  # Some may not differ at all.
            mended = mends_of(folder, result.id, result.student) | mended
        _keep(folder, plan, result, mended)


def take_paths(folder: Folder, plan: Plan, paths: Sequence[Path]) -> None:
    """A path that is named for a student of a download mends their work. Any other is a student."""
    own = [r for r in folder.results if folder.stored_members[r.id].is_from_a_download]
    ids, others, found = Ids({result.id: result.student for result in own}), [], []
    for path in (p for p in paths if not p.resolve().is_relative_to(folder.root.resolve())):
        name = path.resolve().name
        label = recognise([name]).get(name)
        named = [name, path.stem, *([label.id, label.student.lms_id or ""] if label else [])]
        if id := next(filter(ids.has, named), None):
            code = files.read_entries(files.entries_at(path))
            if label and label.file and name in code:
                code = {label.file: code[name]}
            found.append((folder.by_id[ids.find(id)], code))
        else:
            others.append(path)
    for result, code in found:
        _keep(folder, plan, result, code)
    folder.record.add("the same paths", individuals(others), by_instructor=True)


def _home(folder: Folder, id: str, student: Student) -> Path:
    homes = [folder.root / "mended" / file_name(one) for one in (id, *student.former_ids)]
    return next((home for home in homes if home.exists()), homes[0])


def _keep(folder: Folder, plan: Plan, result: SubmissionResult, given: dict[str, bytes]) -> None:
    """Only what differs from the student's own is a mend, or it would hide their next upload."""
    home, backups = _home(folder, result.id, result.student), folder.root / "backups"
    own: dict[str, bytes] = {}
    with suppress(BadInput):
        own = _history_behind(folder, plan, result).under(UNMENDED)[1] if given else {}

    def is_theirs(name: str, data: bytes) -> bool:
        """A lone file is named for its student, and not as they named it."""
        is_lone = Ids({result.id: result.student}).has(Path(name).stem)
        return any(data == own[n] and (is_lone or Path(n).name == Path(name).name) for n in own)

    mended = {name: data for name, data in given.items() if not is_theirs(name, data)}
    for name in (name for name in given if name not in mended and (home / name).exists()):
        storage.keep_copy(home / name, backups)
        (home / name).unlink()
    new = mended.items() - mends_of(folder, result.id, result.student).items() if mended else set()
    for name, data in new:
        storage.write_keeping_copy(home / name, data, backups)
    if new:
        folder.notices.append(f"Your mended files count from now on. To undo that, remove {home}.")


def _with_cell(notebook: bytes, number: int, edited: Path, home: Path) -> bytes:
    text = storage.decoded(edited, edited.read_bytes())
    try:
        document = json.loads(notebook)
        document["cells"][number - 1]["source"] = text
    except (ValueError, LookupError, TypeError):
        raise BadInput(f"{edited} does not fit into its notebook. Move it to {home}.") from None
    return json.dumps(document, indent=1).encode()
