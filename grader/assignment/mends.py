"""Files that an instructor has mended. They lie in mended/ID/, over those of the student."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader import storage
from grader.assignment.adjustments import Ids
from grader.assignment.folder import Folder, file_name
from grader.assignment.kept import kept
from grader.checksums import text_checksum
from grader.errors import BadInput
from grader.grading.choices import Work
from grader.grading.plan import Plan
from grader.results import SubmissionResult
from grader.submission import files
from grader.submission.lms import recognise


def mends_of(folder: Folder, id: str) -> dict[str, bytes]:
    home = _home(folder, id)
    return files.gathered(files.entries_at(home), files.Haul()).files if home.is_dir() else {}


def files_graded(folder: Folder, plan: Plan, result: SubmissionResult) -> dict[str, bytes]:
    hauls = kept(plan.course, folder.handin_file(result.handin)).hauls if result.handin else []
    return Work(plan, hauls, mends_of(folder, result.id)).under(result.adjustment.use)[1]


def checksum(text: str | bytes) -> int:
    """As a number, which is how assignment.json stores it."""
    return int(text_checksum(storage.encoded(text)), 16)


def edits(folder: Folder, result: SubmissionResult) -> Iterator[tuple[str, Path]]:
    """The student's files in code/ that are no longer as they were written, by their labels."""
    for label, path in folder.code_files(result).items():
        written = folder.memory.checksums.get(path.relative_to(folder.root).as_posix())
        if written is not None and path.exists() and checksum(path.read_bytes()) != written:
            yield label, path


def take_edits(folder: Folder, plan: Plan) -> None:
    """Makes a mend of each edit in code/, before that folder is written again."""
    for result in folder.results:
        mended: dict[str, bytes] = {}
        for label, path in edits(folder, result):
            name, _, cell = label.partition(", cell ")
            if cell:
                notebook = mended.get(name) or files_graded(folder, plan, result).get(name, b"")
                mended[name] = _with_cell(notebook, int(cell), path, _home(folder, result.id))
            else:
                mended[name] = path.read_bytes()
        _keep(folder, result.id, mended)


def take_paths(folder: Folder, paths: Sequence[Path]) -> None:
    """Makes a mend of each file or folder, which is named by an id or as in the download."""
    ids, found = Ids({result.id: result.student for result in folder.results}), []
    for path in (p for p in paths if not p.resolve().is_relative_to(folder.root.resolve())):
        name = path.resolve().name
        label = recognise([name]).get(name)
        named = [name, path.stem, *([label.id] if label else [])]
        if not (id := next(filter(ids.has, named), None)):
            raise BadInput(
                f"{folder.root} holds a class, and {name} is not named for any student in it. To "
                "mend a student's work, name the file or its folder by their id. To add a "
                "student, use --class. Or grade it into another folder with --out."
            )
        code = files.read_entries(files.entries_at(path))
        if label and label.file and name in code:
            code = {label.file: code[name]}
        found.append((ids.find(id), code))
    for id, code in found:
        _keep(folder, id, code)


def _home(folder: Folder, id: str) -> Path:
    return folder.root / "mended" / file_name(id)


def _keep(folder: Folder, id: str, mended: dict[str, bytes]) -> None:
    home = _home(folder, id)
    for name, data in mended.items():
        storage.write_keeping_copy(home / name, data, folder.root / "backups")
    if mended:
        folder.notices.append(f"Your mended files count from now on. To undo that, remove {home}.")


def _with_cell(notebook: bytes, number: int, edited: Path, home: Path) -> bytes:
    text = storage.decoded(edited, edited.read_bytes())
    try:
        document = json.loads(notebook)
        document["cells"][number - 1]["source"] = text
    except (ValueError, LookupError, TypeError):
        raise BadInput(f"{edited} does not fit into its notebook. Move it to {home}.") from None
    return json.dumps(document, indent=1).encode()
